#include "editor/app/editor.h"
#include "editor/app/theme.h"
#include "tests/support/files.h"

#include <QAbstractNativeEventFilter>
#include <QApplication>

namespace {

/// The editor moves the real pointer. The display's reports of that would mix, at unpredictable moments, with the
/// tests' own mouse events.
class RealPointerFilter : public QAbstractNativeEventFilter {
public:
    bool nativeEventFilter(const QByteArray& /*type*/, void* message, qintptr* /*result*/) override {
        constexpr std::array kMotionEnterLeaveAndXInput{6, 7, 8, 35};
        const int kind = *static_cast<const unsigned char*>(message) & 0x7f;
        return std::ranges::count(kMotionEnterLeaveAndXInput, kind) > 0;
    }
};

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const trichord::test::TempDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().c_str());
    }
    qputenv("QT_QPA_PLATFORM", "xcb");
    qunsetenv("TRICHORD_PLUGIN_PATH");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    trichord::prepareApplication();
    QApplication application(argc, argv);
    RealPointerFilter filter;
    application.installNativeEventFilter(&filter);
    trichord::applyDarkTheme();
    if (const auto chosen = trichord::chooseOpenGl(); !chosen) {
        qCritical("%s", chosen.error().message.c_str());
        return 1;
    }
    return RUN_ALL_TESTS();
}
