#include "core/base/files.h"
#include "core/model/ship_row.h"
#include "core/model/weapon_rows.h"
#include "importers/exchange/exchange_format.h"
#include "importers/images/sgi.h"
#include "tests/gui/editor_test.h"
#include "tests/importers/games/descent3_samples.h"
#include "tests/support/results.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QTest>
#include <QTextBrowser>
#include <QThread>
#include <QTimer>
#include <QTreeWidget>
#include <QWindow>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTetrahedron = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";

class Exchanging : public EditorTest {
protected:
    using Answer = std::function<void(QDialog&)>;

    /// Runs `cause`, and gives each dialog that follows to the next answer, which must close it.
    void converse(const std::function<void()>& cause, const std::vector<Answer>& answers) const {
        std::size_t next = 0;
        QTimer poll;
        poll.callOnTimeout([&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog != nullptr && !dialog->inherits("QProgressDialog")) {
                EXPECT_LT(next, answers.size()) << dialog->windowTitle().toStdString();
                next < answers.size() ? answers[next++](*dialog) : dialog->reject();
            }
        });
        poll.start(5);
        cause();
        EXPECT_TRUE(QTest::qWaitFor([&] { return next == answers.size(); }, 60000));
        editor->window.activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&editor->window));
    }

    /// Through the window, over the viewport. False if it is refused.
    bool drop(const fs::path& file) const { // NOLINT(modernize-use-nodiscard)
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(toQString(file.string()))});
        const QPoint at = viewport()->mapTo(&editor->window, viewport()->rect().center());
        QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(editor->window.windowHandle(), &enter);
        QDropEvent dropped(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        return enter.isAccepted() && QApplication::sendEvent(editor->window.windowHandle(), &dropped);
    }

    static void enter(QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); }

    static Answer typing(const char* field, const std::string& text) {
        return [field, text](QDialog& dialog) {
            auto* line = dialog.findChild<QLineEdit*>(field);
            // All at once, or a file dialog's completer takes the Return.
            line->setText(toQString(text));
            QTest::keyClick(line, Qt::Key_Return);
        };
    }

    static Answer exporting(const QString& target, const fs::path& path) {
        return [target, path](QDialog& dialog) {
            auto* list = dialog.findChild<QListWidget*>();
            const QRect item = list->visualItemRect(list->findItems(target, Qt::MatchEndsWith).at(0));
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, item.center());
            typing("path", path)(dialog);
        };
    }

    static Answer reporting(const char* text) {
        return [text](QDialog& dialog) {
            const auto* list = dialog.findChild<QTextBrowser*>();
            EXPECT_CONTAINS(list != nullptr ? list->toPlainText().toStdString() : "no report", text);
            QTest::keyClick(&dialog, Qt::Key_Escape);
        };
    }

    [[nodiscard]] std::size_t brushes() const { return workspace().level().brushes.size(); }
};

TEST_F(Exchanging, AnExportListsItsLossesAndImportsAsOneUndoStep) {
    openRoom();
    const std::size_t before = brushes();
    converse([&] { action("file.export")->trigger(); },
             {exporting("Unreal T3D", folder.path() / "out"), reporting("monster")});
    converse([&] { press(Qt::Key_I, Qt::ControlModifier); },
             {typing("fileNameEdit", folder.path() / "out.t3d"), enter});
    EXPECT_EQ(brushes(), 2 * before);
    EXPECT_EQ(workspace().selection().brushes.size(), before);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(brushes(), before);
    EXPECT_FALSE(workspace().modified());
}

TEST_F(Exchanging, ATildeInAnExportsPathIsTheHomeFolder) {
    openRoom();
    const QByteArray home = qgetenv("HOME");
    qputenv("HOME", (folder.path() / "home").c_str());
    converse([&] { action("file.export")->trigger(); }, {exporting("Unreal T3D", "~/out"), reporting("monster")});
    qputenv("HOME", home);
    EXPECT_TRUE(fs::exists(folder.path() / "home/out.t3d"));
}

TEST_F(Exchanging, SavingAnOpenedT3dAsksForAMapAndLeavesItAlone) {
    openRoom();
    const std::size_t before = brushes();
    const fs::path t3d = folder.path() / "out.t3d";
    converse([&] { action("file.export")->trigger(); }, {exporting("Unreal T3D", t3d), reporting("monster")});
    const std::string exported = readFile(t3d).value();
    open(t3d);
    clickIn(PaneKind::Perspective, {512, 0, 128});
    press(Qt::Key_Delete);
    converse([&] { press(Qt::Key_S, Qt::ControlModifier); }, {enter});
    EXPECT_FALSE(workspace().modified());
    EXPECT_EQ(fs::path(workspace().level().file), folder.path() / "out.map");
    EXPECT_EQ(readFile(t3d).value(), exported);
    open(folder.path() / "out.map");
    EXPECT_EQ(brushes(), before - 1);
}

TEST_F(Exchanging, ExportForUnrealWritesItsFolderAndAFailureIsShown) {
    const fs::path room = openRoom();
    converse([&] { action("file.export_unreal")->trigger(); }, {enter, reporting("target points")});
    for (const char* name : {"IMPORT.md", "room.t3d", "Meshes/zone_0.gltf", "Tables/DT_Ships.json"}) {
        EXPECT_TRUE(fs::exists(room.parent_path() / "room_unreal" / name)) << name;
    }
    converse([&] { action("file.export")->trigger(); },
             {exporting("Quake map", room), reporting("does not replace its source")});
}

TEST_F(Exchanging, DroppedMeshesBecomeBrushesUnlessTheyAreOpen) {
    openRoom();
    const std::size_t before = brushes();
    EXPECT_FALSE(drop(folder.write("notes.txt", "")));
    converse([&] { EXPECT_TRUE(drop(folder.write("open.obj", kTetrahedron))); },
             {enter, reporting("the mesh is open")});
    EXPECT_FALSE(workspace().modified());
    converse([&] { drop(folder.write("closed.obj", kTetrahedron + std::string("f 2 3 4\n"))); },
             {typing("scale", "0.125"), reporting("named after")});
    EXPECT_EQ(brushes(), before + 1);
    EXPECT_EQ(formatVector(glm::round(workspace().selectionBounds().size())), "16 32 24");
}

TEST_F(Exchanging, EscapeStopsALongImportAndChangesNothing) {
    openRoom();
    const Registration added =
        editor->core.addExchangeFormat({.name = "Endless",
                                        .extensions = {".endless"},
                                        .importLevel = [](const fs::path&, const ExchangeOptions&, Diagnostics&,
                                                          const Progress& progress) -> Result<Level> {
                                            for (;; QThread::msleep(1)) {
                                                progress.throwIfCancelled();
                                            }
                                        }});
    int escapes = 0;
    QTimer poll;
    poll.callOnTimeout([&] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            const bool isProgress = dialog->inherits("QProgressDialog");
            escapes += isProgress ? 1 : 0;
            QTest::keyClick(dialog, isProgress ? Qt::Key_Escape : Qt::Key_Return);
        }
    });
    poll.start(5);
    ASSERT_TRUE(drop(folder.write("a.endless", "")));
    EXPECT_TRUE(QTest::qWaitFor([&] { return escapes > 0; }, 60000));
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    EXPECT_FALSE(workspace().modified());
}

TEST_F(Exchanging, ASelectionGoesThroughTheClipboardAsT3d) {
    openRoom();
    const std::size_t before = brushes();
    click(viewport(), onScreen({512, 200, 128}));
    const Box wall = workspace().selectionBounds();
    action("level.copy_t3d")->trigger();
    EXPECT_TRUE(QApplication::clipboard()->text().contains("BrushType=Brush_Add"));
    press(Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
    EXPECT_EQ(brushes(), before + 1);
    EXPECT_EQ(workspace().selectionBounds(), wall);
}

TEST_F(Exchanging, ARegisteredFormatTakesAndGivesRows) {
    const Registration added = editor->core.addExchangeFormat(
        {.name = "Masses",
         .extensions = {".mass"},
         .tables = {"ships"},
         .importTables = [](const fs::path& path, const Tables& current, const ExchangeOptions&,
                            Diagnostics&) -> Result<std::vector<Table>> {
             Table rows = *current.table("ships");
             rows.keep(std::array{*rows.indexOf("Phoenix")});
             return rows.set(0, "mass", must(readFile(path))).map([&] { return std::vector{rows}; });
         },
         .exportRows = [](const RowExport& source, const fs::path&, Diagnostics&) -> Result<std::string> {
             return source.existing.value_or("") + (source.chosen ? " " + source.rows.at(0).row : " all");
         }});
    openRoom();
    const fs::path file = folder.write("a.mass", "77");
    converse([&] { drop(file); }, {[](QDialog& dialog) {
                 EXPECT_EQ(dialog.findChild<QTreeWidget*>()->topLevelItem(0)->text(3), "77");
                 enter(dialog);
             }});
    EXPECT_EQ(workspace().tables().find<ShipRow>("Phoenix")->mass, 77);
    converse([&] { action("table.export")->trigger(); }, {exporting("Masses", file)});
    EXPECT_EQ(must(readFile(file)), "77 Phoenix");

    context().showCell({"robots"});
    converse([&] { action("table.export")->trigger(); }, {enter});
    EXPECT_TRUE(fs::exists(folder.path() / "robots.csv"));
}

TEST_F(Exchanging, ASeekerGoesOutAsADoomPatchAndItsEditComesBackByADrop) {
    openRoom();
    const fs::path patch = folder.path() / "mod.deh";
    context().showCell({"projectiles", "Revenant Seeker"});
    converse([&] { action("table.export")->trigger(); }, {exporting("DeHackEd patch", patch), reporting("")});
    const QString written = toQString(must(readFile(patch)));
    EXPECT_TRUE(written.contains("Args2 = 552960")) << written.toStdString();

    folder.write("mod.deh", QString(written).replace("Speed = 655360", "Speed = 1310720").toStdString());
    converse([&] { drop(patch); }, {enter});
    const Table& projectiles = *workspace().tables().table("projectiles");
    EXPECT_TRUE(std::ranges::any_of(projectiles.rows(), [&](const auto& row) {
        return workspace().tables().find<ProjectileRow>(row->name)->doom.speed == 20;
    }));
}

TEST_F(Exchanging, ADescentArchiveComesInAndAnEditGoesBackAsAnAddOn) {
    openRoom();
    const fs::path archive = folder.write("d3.hog", sampleHog({{"Table.gam", SampleWeapon().page()}}));
    converse([&] { press(Qt::Key_I, Qt::ControlModifier); }, {typing("fileNameEdit", archive), enter});
    const auto homingFov = [&] { return workspace().tables().find<ProjectileRow>("Homing")->homingFov; };
    EXPECT_NEAR(homingFov(), SampleWeapon().homingFov, 1e-6);

    editCell("projectiles", "Homing", "homing_fov", "0.75");
    const fs::path addOn = folder.write("addon.gam", SampleWeapon().page());
    converse([&] { action("table.export")->trigger(); }, {exporting("Descent 3 table", addOn), reporting("")});
    EXPECT_TRUE(must(readFile(addOn)) == SampleWeapon{.homingFov = 0.75F}.page());
}

TEST_F(Exchanging, ConvertWritesAnSgiImageAsAPng) {
    openRoom();
    const RgbaImage red{1, 1, {200, 10, 20, 255}};
    const fs::path image = folder.write("red.rgb", encodeSgi(red, SgiChannels::RgbAlpha));
    converse([&] { action("file.convert")->trigger(); },
             {typing("fileNameEdit", image), exporting(".png", folder.path() / "red.png")});
    EXPECT_EQ(QImage(toQString((folder.path() / "red.png").string())).pixelColor(0, 0), QColor(200, 10, 20));
}

} // namespace
} // namespace trichord::test
