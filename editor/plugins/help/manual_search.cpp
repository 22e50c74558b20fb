#include "editor/plugins/help/manual_search.h"

#include <QRegularExpression>

#include <algorithm>
#include <vector>

namespace trichord {
namespace {

/// A word in a heading counts as this many in the text.
constexpr qsizetype kHeadingWeight = 10;

struct ManualSection {
    QString title;
    QString link;
    QString text;
    qsizetype score = 0;
};

void addSectionsOf(const QFileInfo& page, std::vector<ManualSection>& sections) {
    QFile file(page.filePath());
    if (!file.open(QFile::ReadOnly | QFile::Text)) {
        return;
    }
    QString pageTitle;
    bool inCode = false;
    for (const QString& line : QString::fromUtf8(file.readAll()).split('\n')) {
        inCode = inCode != line.startsWith("```");
        if (!inCode && line.startsWith('#')) {
            const QString heading = line.section(' ', 1);
            sections.push_back({pageTitle.isEmpty() ? heading : pageTitle + " › " + heading,
                                page.fileName() + '#' + anchorOfHeading(heading)});
            pageTitle = pageTitle.isEmpty() ? heading : pageTitle;
        } else if (!pageTitle.isEmpty()) {
            sections.back().text += line + ' ';
        }
    }
}

/// 0 if a word is missing.
qsizetype scoreOf(const ManualSection& section, const QStringList& words) {
    qsizetype score = 0;
    for (const QString& word : words) {
        const qsizetype found = kHeadingWeight * section.title.count(word, Qt::CaseInsensitive) +
                                section.text.count(word, Qt::CaseInsensitive);
        if (found == 0) {
            return 0;
        }
        score += found;
    }
    return score;
}

} // namespace

QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression kDropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(kDropped).replace(' ', '-');
}

QString searchManual(const QDir& folder, const QString& words) {
    std::vector<ManualSection> sections;
    for (const QFileInfo& page : folder.entryInfoList({"*.md"}, QDir::Files)) {
        addSectionsOf(page, sections);
    }
    for (ManualSection& section : sections) {
        section.score = scoreOf(section, words.split(' ', Qt::SkipEmptyParts));
    }
    std::erase_if(sections, [](const ManualSection& section) { return section.score == 0; });
    std::ranges::stable_sort(sections, std::greater(), &ManualSection::score);
    QString page = sections.empty() ? "No section has all of those words.\n" : "# Sections with those words\n\n";
    for (const ManualSection& section : sections) {
        page += "- [" + section.title + "](" + section.link + ")\n";
    }
    return page;
}

} // namespace trichord
