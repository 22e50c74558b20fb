#include "core/cameras/subjects.h"
#include "core/sim/aircraft/instruments.h"
#include "editor/api/outdoor_weather.h"
#include "editor/plugins/play/aircraft_bindings.h"
#include "editor/plugins/play/restart_offer.h"
#include "tests/gui/flying_test.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace trichord::test {
namespace {

class AircraftKeys : public FlyingTest {
public:
    [[nodiscard]] FlightInstruments instruments() const { return instrumentsOf(replay().world(), flown()); }
    [[nodiscard]] const OutdoorOptions& outdoors() const { return context().view.options().outdoors; }

    FlightInstruments after(Qt::Key key,
                            Qt::KeyboardModifiers modifiers = {}) const { // NOLINT(modernize-use-nodiscard)
        press(key, modifiers);
        context().clock.advance(0.05);
        return instruments();
    }

    /// As a keyboard of another layout sends it, by its X11 key code.
    void pressPhysical(quint32 code, int key, const QString& text) const {
        for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
            QKeyEvent event(type, key, {}, code, 0, 0, text);
            QApplication::sendEvent(viewport(), &event);
        }
        context().clock.advance(0.05);
    }

    void crash() const {
        context().clock.advance(0.1);
        hold(Qt::Key_Up, 1.5);
        context().clock.advance(10);
        ASSERT_NE(fatalEventOf(replay(), debugger().ship()), nullptr);
    }
};

TEST_F(AircraftKeys, ArrowsRudderThrustGearAndModelFlyIt) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    const auto change = [&](Qt::Key key, double Attitude::*angle) {
        const double before = instruments().attitude.*angle;
        hold(key, 0.4);
        context().clock.advance(0.5);
        return instruments().attitude.*angle - before;
    };
    EXPECT_GT(change(Qt::Key_Down, &Attitude::pitch), 5);
    EXPECT_LT(change(Qt::Key_Up, &Attitude::pitch), -5);
    EXPECT_GT(change(Qt::Key_Comma, &Attitude::yaw), 1);
    EXPECT_LT(change(Qt::Key_Period, &Attitude::yaw), -1);
    EXPECT_LT(change(Qt::Key_Left, &Attitude::roll), -10);
    EXPECT_GT(change(Qt::Key_Right, &Attitude::roll), 10);

    EXPECT_EQ(instruments().thrust, 60) << "taking over should leave the lever where it was";
    EXPECT_EQ(after(Qt::Key_Backslash).thrust, 0);
    EXPECT_EQ(after(Qt::Key_BracketRight).thrust, 10);
    EXPECT_EQ(after(Qt::Key_Plus, Qt::ShiftModifier).thrust, 11);
    EXPECT_EQ(after(Qt::Key_Equal).thrust, 12);
    EXPECT_EQ(after(Qt::Key_Minus).thrust, 11);
    EXPECT_EQ(after(Qt::Key_BracketLeft).thrust, 1);
    EXPECT_EQ(after(Qt::Key_BracketLeft).thrust, 0);
    type("]]]]]]]]]]]]");
    EXPECT_EQ(after(Qt::Key_Minus).thrust, 99);

    EXPECT_TRUE(after(Qt::Key_G).gearDown);
    EXPECT_FALSE(after(Qt::Key_G).gearDown);
    EXPECT_EQ(after(Qt::Key_M).model, FlightModel::Arcade);
    EXPECT_EQ(after(Qt::Key_M, Qt::ShiftModifier).model, FlightModel::Aerodynamic);
    EXPECT_EQ(after(Qt::Key_M, Qt::ShiftModifier).model, FlightModel::Arcade);

    press(Qt::Key_F8);
    context().clock.advance(0.1);
    EXPECT_EQ(instruments().thrust, 99) << "ejecting should leave it too";
}

TEST_F(AircraftKeys, BrakesAndWeaponsWork) {
    ASSERT_NO_FATAL_FAILURE(flyJet(kOnTheGround));
    type("]]]]]");
    context().clock.advance(3);
    const double rolling = after(Qt::Key_Backslash).knots;
    hold(Qt::Key_B, 8);
    EXPECT_GT(rolling, 5);
    EXPECT_LT(instruments().knots, 0.5);
    EXPECT_FALSE(outdoors().boundingSquare);

    after(Qt::Key_Space);
    EXPECT_EQ(eventsOfKind(replay(), EventKind::Fired).size(), 1U);
    after(Qt::Key_S);
    EXPECT_EQ(flown().ship.controls.mode, 1);
    after(Qt::Key_A);
    EXPECT_EQ(flown().ship.controls.weapon, 1);
    for (const auto& [key, control] :
         {std::pair(Qt::Key_E, &Controls::fireSecondary), std::pair(Qt::Key_F, &Controls::ability),
          std::pair(Qt::Key_X, &Controls::chaff)}) {
        QTest::keyPress(editor->window.windowHandle(), key);
        context().clock.advance(0.05);
        EXPECT_EQ(flown().ship.controls.*control, 1);
        QTest::keyRelease(editor->window.windowHandle(), key);
        context().clock.advance(0.05);
        EXPECT_EQ(flown().ship.controls.*control, 0);
    }
}

TEST_F(AircraftKeys, DigitsChooseCamerasAndNotTheEditorsViewModes) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    const QString viewMode = context().view.options().mode;
    EXPECT_TRUE(looksThrough("cockpit"));
    for (const auto& [key, name] : std::initializer_list<std::pair<Qt::Key, const char*>>{{Qt::Key_2, "chase"},
                                                                                          {Qt::Key_2, "orbit"},
                                                                                          {Qt::Key_2, "chase"},
                                                                                          {Qt::Key_3, "free"},
                                                                                          {Qt::Key_4, "tracking"},
                                                                                          {Qt::Key_5, "top"},
                                                                                          {Qt::Key_1, "cockpit"}}) {
        press(key);
        EXPECT_TRUE(looksThrough(name)) << name;
    }
    EXPECT_EQ(context().view.options().mode, viewMode);
    press(Qt::Key_W);
    EXPECT_GT(camera().fieldOfView, 90);
    press(Qt::Key_W);
    EXPECT_EQ(camera().fieldOfView, 62);
    press(Qt::Key_N);
    EXPECT_EQ(camera().position, Vec3(0, 3000, 500));
    pressShifted(Qt::Key_N);
    EXPECT_LT(glm::distance(camera().position, flown().position), 10);
    EXPECT_EQ(debugger().seat(), Seat::Possessed);

    press(Qt::Key_P);
    const QImage few = picture();
    press(Qt::Key_H);
    EXPECT_GT(differingPixels(picture(), few), 20000);
}

TEST_F(AircraftKeys, CaseTellsTheWorldsSwitchesApart) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    OutdoorOptions expected = outdoors();
    const auto flips = [&](Qt::Key key, Qt::KeyboardModifiers modifiers, bool& which) {
        press(key, modifiers);
        which = !which;
        return outdoors() == expected;
    };
    EXPECT_TRUE(flips(Qt::Key_T, {}, expected.textures));
    EXPECT_TRUE(flips(Qt::Key_T, Qt::ShiftModifier, expected.dayRuns.emplace(shownWeather(context()).dayRuns)));
    EXPECT_TRUE(flips(Qt::Key_C, Qt::ShiftModifier, expected.backFaceCulling));
    EXPECT_TRUE(flips(Qt::Key_B, Qt::ShiftModifier, expected.boundingSquare));
    EXPECT_TRUE(flips(Qt::Key_Z, {}, expected.flare));
    EXPECT_TRUE(flips(Qt::Key_L, Qt::ShiftModifier, expected.life));
    type("clqr");
    EXPECT_EQ(outdoors(), expected);
    EXPECT_GT(replay().time(), 0);
    EXPECT_EQ(context().mode()->id, "play");

    for (const FogMode mode : {FogMode::Exponential, FogMode::ExponentialSquared, FogMode::Linear, FogMode::Off}) {
        pressShifted(Qt::Key_F);
        EXPECT_EQ(shownWeather(context()).fog.mode, mode);
    }
    const double density = shownWeather(context()).fog.density;
    press(Qt::Key_D);
    EXPECT_GT(shownWeather(context()).fog.density, density);
    // As Caps Lock gives them, without Shift.
    type("DD");
    EXPECT_LT(shownWeather(context()).fog.density, density);
}

TEST_F(AircraftKeys, PauseRestartAndQuitActOnPlayAlone) {
    ASSERT_NO_FATAL_FAILURE(watchJet());
    press(Qt::Key_P, Qt::AltModifier);
    ASSERT_TRUE(flown().isAircraft());
    EXPECT_TRUE(looksThrough("cockpit"));
    const std::uint64_t fresh = replay().world().stateHash();
    type("]]]");
    context().clock.advance(1);
    press(Qt::Key_P);
    context().clock.advance(1);
    EXPECT_EQ(replay().time(), kSecond);
    press(Qt::Key_P);
    context().clock.advance(1);
    EXPECT_EQ(replay().time(), 2 * kSecond);

    press(Qt::Key_5);
    pressShifted(Qt::Key_R);
    EXPECT_EQ(replay().world().stateHash(), fresh);
    EXPECT_TRUE(looksThrough("top"));
    EXPECT_EQ(after(Qt::Key_Plus).thrust, 1);

    pressShifted(Qt::Key_Q);
    EXPECT_EQ(context().world, nullptr);
    pressShifted(Qt::Key_Q);
    EXPECT_TRUE(editor->window.isVisible());
    EXPECT_FALSE(workspace().modified());
}

TEST_F(AircraftKeys, ARewindPlaysTheRecordingUntilAKeyTakesOver) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    after(Qt::Key_Backslash);
    context().clock.advance(1);
    type("]]]]]");
    context().clock.advance(1);
    const Nanoseconds end = debugger().end();
    debugger().seek(kSecond / 2);
    press(Qt::Key_P);
    context().clock.advance(0.2);
    EXPECT_EQ(debugger().end(), end);
    EXPECT_EQ(after(Qt::Key_Plus).thrust, 1);
    EXPECT_LT(debugger().end(), kSecond);
}

TEST_F(AircraftKeys, OtherLayoutsWorkByPosition) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    after(Qt::Key_Backslash);
    // Russian.
    pressPhysical(42, 0x41f, "п");
    EXPECT_TRUE(instruments().gearDown);
    pressPhysical(35, 0x42a, "ъ");
    EXPECT_EQ(instruments().thrust, 10);
    pressPhysical(46, 0x414, "Д");
    EXPECT_TRUE(outdoors().life);
    // French.
    pressPhysical(11, Qt::Key_Eacute, "é");
    EXPECT_TRUE(looksThrough("chase"));
    pressPhysical(25, Qt::Key_Z, "z");
    EXPECT_TRUE(looksThrough("wide"));
    // German has its plus where the right bracket would be.
    pressPhysical(35, Qt::Key_Plus, "+");
    EXPECT_EQ(instruments().thrust, 11);
}

TEST_F(AircraftKeys, AKeyIsReboundWithItsCaseAndRemembered) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    withDialog([&] { action("play.bindings")->trigger(); },
               [&](QDialog& dialog) {
                   auto* gear = dialog.findChild<QPushButton*>("Landing gear 1");
                   QTest::mouseClick(gear, Qt::LeftButton);
                   QTest::keyClick(gear, Qt::Key_D, Qt::ShiftModifier);
                   EXPECT_EQ(gear->text(), "Shift+D");
                   EXPECT_EQ(dialog.findChild<QPushButton*>("Thinner fog 1")->text(), "");
                   EXPECT_EQ(dialog.findChild<QPushButton*>("Denser fog 1")->text(), "D");
                   QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok),
                                     Qt::LeftButton);
               });
    EXPECT_FALSE(after(Qt::Key_G).gearDown);
    EXPECT_TRUE(after(Qt::Key_D, Qt::ShiftModifier).gearDown);
    EXPECT_EQ(AircraftBindings::remembered().commandOf(capital(Qt::Key_D)), AircraftCommand::Gear);
}

TEST_F(AircraftKeys, ACrashGivesItsReasonAndOffersARestart) {
    ASSERT_NO_FATAL_FAILURE(flyJet());
    press(Qt::Key_Return);
    EXPECT_GT(replay().time(), 0);
    ASSERT_NO_FATAL_FAILURE(crash());
    const RestartOffer offer(*viewport(), *fatalEventOf(replay(), debugger().ship()));
    EXPECT_EQ(offer.title(), "Crashed");
    EXPECT_TRUE(offer.reason().contains("gear")) << offer.reason().toStdString();
    EXPECT_EQ(picture().pixelColor(offer.restartButton().topLeft() + QPoint(3, 3)), QColor(0x2f6fd0));
    EXPECT_GT(camera().position.z, 0);

    click(viewport(), offer.restartButton().center());
    EXPECT_EQ(replay().time(), 0);
    EXPECT_NE(picture().pixelColor(offer.restartButton().topLeft() + QPoint(3, 3)), QColor(0x2f6fd0));
    ASSERT_NO_FATAL_FAILURE(crash());
    press(Qt::Key_Return);
    EXPECT_EQ(replay().time(), 0);
    ASSERT_NO_FATAL_FAILURE(crash());
    click(viewport(), RestartOffer(*viewport(), *fatalEventOf(replay(), debugger().ship())).stopButton().center());
    EXPECT_EQ(context().world, nullptr);
}

} // namespace
} // namespace trichord::test
