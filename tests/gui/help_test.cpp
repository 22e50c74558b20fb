#include "tests/gui/gesture_test.h"

#include <QLineEdit>
#include <QTextBrowser>

namespace trichord::test {
namespace {

using Help = GestureTest;

TEST_F(Help, TheLastMenuOpensTheTutorialWithItsPicturesAndLinks) {
    EXPECT_EQ(editor->window.menuBar()->actions().back()->text(), "&Help");
    chooseInMenu({"Help", "Tutorial"});
    auto* pages = editor->window.findChild<QTextBrowser*>("manual");
    ASSERT_NE(pages, nullptr);
    EXPECT_TRUE(pages->toPlainText().startsWith("Tutorial"));
    const QVariant image = pages->loadResource(QTextDocument::ImageResource, QUrl("images/tutorial_rooms.jpg"));
    EXPECT_GT(image.value<QImage>().width(), 400);
    EXPECT_LT(image.value<QImage>().width(), pages->viewport()->width());

    QTest::keyClick(pages, Qt::Key_Tab);
    QTest::keyClick(pages, Qt::Key_Return);
    EXPECT_NE(pages->source().fileName(), "tutorial.md");
    EXPECT_GT(pages->toPlainText().size(), 1000);
}

TEST_F(Help, NoOtherMenuOrCommandTakesAMenusKey) {
    std::set<QKeySequence> keys;
    for (const QAction* title : editor->window.menuBar()->actions()) {
        const QKeySequence key = QKeySequence::mnemonic(title->text());
        EXPECT_TRUE(key.isEmpty() || keys.insert(key).second) << title->text().toStdString();
    }
    for (const auto& each : context().actions.items()) {
        for (const QKeySequence& key : each->shortcuts) {
            EXPECT_FALSE(keys.contains(key)) << each->id.toStdString();
        }
    }
}

TEST_F(Help, ALinkToAHeadingShowsThatHeading) {
    chooseInMenu({"Help", "Tutorial"});
    auto* pages = editor->window.findChild<QTextBrowser*>("manual");
    ASSERT_NE(pages, nullptr);
    ASSERT_TRUE(QTest::qWaitForWindowExposed(pages->window()));
    pages->setSource(QUrl("formats.md#descent-3-tables"));
    QApplication::processEvents();
    const QRect text = pages->cursorRect(pages->document()->find("is a row of binary pages"));
    EXPECT_GT(text.top(), 0);
    EXPECT_LT(text.top(), 120);
}

TEST_F(Help, ASearchLeadsToTheSectionWithEveryWord) {
    chooseInMenu({"Help", "Manual"});
    auto* pages = editor->window.findChild<QTextBrowser*>("manual");
    auto* search = editor->window.findChild<QLineEdit*>("manual.search");
    ASSERT_TRUE(pages != nullptr && search != nullptr);
    const auto find = [&](const char* words) {
        search->clear();
        QTest::keyClicks(search, words);
        QTest::keyClick(search, Qt::Key_Return);
    };
    find("blender <b>100%#");
    EXPECT_TRUE(pages->toPlainText().startsWith("No section"));
    find("unitless BLENDER");
    QTest::keyClick(pages, Qt::Key_Tab);
    QTest::keyClick(pages, Qt::Key_Return);
    EXPECT_EQ(pages->source().fileName(), "exchange.md");
    EXPECT_EQ(pages->source().fragment(), "meshes");
    pages->backward();
    EXPECT_TRUE(pages->toPlainText().endsWith("› Meshes"));
}

TEST_F(Help, TheManualOpensAtItsContents) {
    chooseInMenu({"Help", "Manual"});
    auto* pages = editor->window.findChild<QTextBrowser*>("manual");
    ASSERT_NE(pages, nullptr);
    ASSERT_TRUE(QTest::qWaitForWindowExposed(pages->window()));
    const QTextCursor contents = pages->document()->find("Look something up");
    EXPECT_TRUE(pages->viewport()->rect().contains(pages->cursorRect(contents)));
}

} // namespace
} // namespace trichord::test
