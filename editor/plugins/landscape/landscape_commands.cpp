#include "core/authoring/csg_order.h"
#include "core/base/files.h"
#include "core/document/level_edits.h"
#include "core/model/project_settings.h"
#include "core/terrain/generate.h"
#include "core/terrain/site.h"
#include "editor/plugins/landscape/landscape_panels.h"
#include "importers/landscape/landscape_exchange.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/paths/file_finder.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLogSource = "Landscape";
constexpr double kMostSeed = 999'999'999;
constexpr double kMostTrees = 1'000'000;

/// A form that stays open, and says why, until what it asks for has worked.
class LandscapeForm : public QDialog {
public:
    LandscapeForm(const LandscapeTool& tool, const QString& title) : QDialog(tool.context.window) {
        setWindowTitle(title);
        m_rows->setSizeConstraint(QLayout::SetFixedSize);
    }

    template <typename Field>
    Field* add(const QString& id, const QString& label, Field* field) {
        field->setObjectName(id);
        field->setMinimumWidth(220);
        m_rows->addRow(label, field);
        return field;
    }

    QDoubleSpinBox* addNumber(const QString& id, const QString& label, double value, const Vec2& range,
                              const QString& unit = {}) {
        auto* box = add(id, label, new QDoubleSpinBox);
        box->setDecimals(unit == " ft" ? 2 : 0);
        box->setRange(range.x, range.y);
        box->setValue(value);
        box->setSuffix(unit);
        return box;
    }

    void run(const QString& verb, const std::function<Result<>()>& attempt) {
        auto* refusal = new QLabel;
        refusal->setObjectName("refusal");
        refusal->setTextFormat(Qt::PlainText);
        refusal->setWordWrap(true);
        refusal->setStyleSheet("color: #f0a64d");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setText(verb);
        m_rows->addRow(refusal);
        m_rows->addRow(buttons);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [&] {
            QGuiApplication::setOverrideCursor(Qt::WaitCursor);
            const Result<> done = attempt();
            QGuiApplication::restoreOverrideCursor();
            if (done) {
                accept();
            } else {
                refusal->setText(
                    toQString(done.error().place.line > 0 ? describe(done.error()) : done.error().message));
            }
        });
        exec();
    }

private:
    QFormLayout* m_rows = new QFormLayout(this);
};

int wholeOf(const QDoubleSpinBox* box) {
    return static_cast<int>(box->value());
}

/// What New and Generate both ask.
struct RecipeFields {
    RecipeFields(LandscapeForm& form, const LandscapeShape& usual, Landform first) {
        const Vec2 points{2, LandscapeShape::kMostPoints};
        const Vec2 lengths{LandscapeShape::kLeastLength, LandscapeShape::kMostLength};
        columns = form.addNumber("columns", "Points along x", usual.columns, points);
        rows = form.addNumber("rows", "Points along y", usual.rows, points);
        spacing = form.addNumber("spacing", "Spacing", usual.spacing, lengths, " ft");
        ceiling = form.addNumber("ceiling", "Ceiling", usual.ceiling, lengths, " ft");
        landform = form.add("landform", "Landform", new QComboBox);
        landform->addItems({"Flat", "Hills", "Mesa"});
        seed = form.addNumber("seed", "Seed", 1, {0, kMostSeed});
        smoothing = form.addNumber("smoothing", "Smoothing passes", LandscapeRecipe().smoothing, {0, 20});
        peak = form.addNumber("peak", "Peak", 100 * LandscapeRecipe().peak, {1, 100}, "% of the ceiling");
        treeCount = form.addNumber("trees", "Trees", 0, {0, kMostTrees});
        const auto follow = [this] {
            for (QWidget* field : {smoothing, peak}) {
                field->setEnabled(recipe().landform != Landform::Flat);
            }
        };
        landform->setCurrentIndex(static_cast<int>(first));
        QObject::connect(landform, &QComboBox::currentIndexChanged, &form, follow);
        follow();
    }

    [[nodiscard]] LandscapeShape shape() const {
        return {wholeOf(columns), wholeOf(rows), spacing->value(), ceiling->value()};
    }
    [[nodiscard]] LandscapeRecipe recipe() const {
        return {static_cast<Landform>(landform->currentIndex()), static_cast<std::uint64_t>(seed->value()),
                wholeOf(smoothing), peak->value() / 100};
    }
    [[nodiscard]] TreeScatter trees() const { return {recipe().seed, static_cast<std::size_t>(treeCount->value())}; }
    [[nodiscard]] Landscape generated() const {
        Landscape landscape = generateLandscape(shape(), recipe());
        scatterTrees(landscape, trees());
        return landscape;
    }

    QDoubleSpinBox* columns;
    QDoubleSpinBox* rows;
    QDoubleSpinBox* spacing;
    QDoubleSpinBox* ceiling;
    QComboBox* landform;
    QDoubleSpinBox* seed;
    QDoubleSpinBox* smoothing;
    QDoubleSpinBox* peak;
    QDoubleSpinBox* treeCount;
};

void frameAll(LandscapeTool& tool, std::span<const EntityId> entities) {
    Box bounds;
    for (const TerrainPatch& patch : tool.context.workspace.terrain()->patches()) {
        if (std::ranges::count(entities, patch.placement.entity) > 0) {
            bounds.add(patch.bounds());
        }
    }
    tool.frame(bounds);
}

/// One undo step, after which the mode is active and the new ones are in view.
Result<> addLandscapes(LandscapeTool& tool, std::string label,
                       FunctionRef<std::vector<EntityId>(Level&, double scale)> add) {
    std::vector<EntityId> added;
    return tool.context.workspace.document()
        .edit(std::move(label),
              [&](Project& draft) -> Result<> {
                  if (!draft.level.worldspawn()) {
                      draft.level.add(Entity{.properties = {{"classname", "worldspawn"}}});
                  }
                  added = add(draft.level, draft.settings->rules.mesaScale);
                  // With nothing carved yet, rock would only bury what is built on the terrain.
                  if (draft.level.brushes.empty() && hasSolidBackground(draft.level)) {
                      return removeProperty(draft.level, draft.level.worldspawn(), "_background");
                  }
                  return {};
              })
        .map([&] {
            tool.choose(added.front());
            frameAll(tool, added);
            tool.context.activateMode(kLandscapeMode);
        });
}

Result<> addOne(LandscapeTool& tool, std::string label, const std::string& stem, const Landscape& landscape) {
    return addLandscapes(tool, std::move(label), [&](Level& level, double scale) {
        return std::vector{
            addLandscape(level, freeLandscapeName(level, stem), landscape, freeSiteFor(level, landscape, scale))};
    });
}

Result<> replaceCurrent(LandscapeTool& tool, std::string label, Landscape landscape) {
    const std::string file = tool.current()->placement.file;
    landscape.otherLines = tool.current()->landscape->otherLines;
    return tool.context.workspace.document().edit(std::move(label), [&](Project& draft) -> Result<> {
        setLandscape(draft.level, file, landscape);
        return {};
    });
}

void askForNew(LandscapeTool& tool) {
    LandscapeForm form(tool, "New Landscape");
    const Level& level = tool.context.workspace.level();
    auto* name = form.add("name", "Name",
                          new QLineEdit(toQString(fs::path(freeLandscapeName(level, "landscape")).stem().string())));
    name->selectAll();
    const RecipeFields fields(form, {}, Landform::Flat);
    QDoubleSpinBox* count = form.addNumber("count", "How many", 1, {1, 64}, " in a ring around the brushes");
    count->setSpecialValueText("One");
    form.run("Create", [&]() -> Result<> {
        const fs::path typed = name->text().trimmed().toStdString();
        const std::string stem = (hasExtension(typed, ".dmf") ? fs::path(typed).replace_extension() : typed).string();
        if (stem.empty() || stem.starts_with('.') || stem.find_first_of("/\\:*?\"<>|\t\n") != std::string::npos) {
            return fail(R"(A name must not be empty, begin with a dot, or hold any of / \ : * ? " < > |)");
        }
        if (wholeOf(count) == 1) {
            return addOne(tool, "New landscape", stem, fields.generated());
        }
        if (count->value() * fields.columns->value() * fields.rows->value() >
            double{LandscapeShape::kMostPoints} * LandscapeShape::kMostPoints) {
            return fail("That is more points in all than the largest landscape has. Make fewer, or smaller ones.");
        }
        return addLandscapes(tool, "New landscapes", [&](Level& draft, double scale) {
            return addMountainRing(draft,
                                   {fields.shape(), fields.recipe(), fields.trees(), wholeOf(count), airfieldOf(draft)},
                                   scale, [&] { return freeLandscapeName(draft, stem); });
        });
    });
}

void askToGenerate(LandscapeTool& tool) {
    LandscapeForm form(tool, "Generate " + toQString(tool.current()->placement.file));
    const RecipeFields fields(form, tool.current()->landscape->shape(), Landform::Mesa);
    // Another each time, and the same for the same history.
    fields.seed->setValue(static_cast<double>(tool.context.workspace.document().historyPosition() + 1));
    fields.treeCount->setValue(static_cast<double>(tool.current()->landscape->treeCount()));
    form.run("Replace", [&] { return replaceCurrent(tool, "Generate landscape", fields.generated()); });
}

void askToScatter(LandscapeTool& tool) {
    LandscapeForm form(tool, "Scatter Trees");
    const TreeScatter usual;
    const auto* count = form.addNumber("trees", "Trees", static_cast<double>(usual.count), {0, kMostTrees});
    const auto* height = form.addNumber("height", "Height", tool.brush().treeHeight, {1, 1000}, " ft");
    const auto* steepest = form.addNumber("steepest", "Steepest slope", 100 * usual.steepest, {0, 1000}, "%");
    const auto* seed = form.addNumber(
        "seed", "Seed", static_cast<double>(tool.context.workspace.document().historyPosition() + 1), {0, kMostSeed});
    const auto* clears = form.add("clear", {}, new QCheckBox("Clear the trees that are there"));
    form.run("Scatter", [&] {
        Landscape landscape = *tool.current()->landscape;
        if (clears->isChecked()) {
            landscape.removeTrees(landscape.points(), [](const LandscapeTree&) { return true; });
        }
        scatterTrees(landscape, {static_cast<std::uint64_t>(seed->value()), static_cast<std::size_t>(count->value()),
                                 height->value(), steepest->value() / 100});
        return replaceCurrent(tool, "Scatter trees", std::move(landscape));
    });
}

QString folderOf(const LandscapeTool& tool) {
    return toQString(fs::path(tool.context.workspace.level().file).parent_path().string());
}

void askToImport(LandscapeTool& tool) {
    const fs::path path = QFileDialog::getOpenFileName(tool.context.window, "Import Landscape", folderOf(tool),
                                                       "Height maps and landscapes (*.png *.raw *.r16 *.dmf)")
                              .toStdString();
    if (path.empty()) {
        return;
    }
    LandscapeForm form(tool, "Import " + toQString(path.filename().string()));
    const auto addOptional = [&](const char* id, const char* label, double most, const char* unit, const char* none) {
        QDoubleSpinBox* box = form.addNumber(id, label, 0, {0, most}, unit);
        box->setSpecialValueText(none);
        return box;
    };
    const auto* spacing =
        addOptional("spacing", "Spacing", LandscapeShape::kMostLength, " ft", "Its own, or 20,000 ft across");
    const auto* ceiling =
        addOptional("ceiling", "Height of the top value", LandscapeShape::kMostLength, " ft", "Its own, or 8,000 ft");
    auto* columns = addOptional("columns", "Points in a row", LandscapeShape::kMostPoints, "", "Its own, or square");
    columns->setEnabled(!hasExtension(path, ".png") && !hasExtension(path, ".dmf"));
    auto* replaces = form.add("replace", {}, new QCheckBox("Replace the current landscape"));
    replaces->setEnabled(tool.current() != nullptr);
    form.run("Import", [&] {
        const auto given = [](const QDoubleSpinBox* box) {
            return box->value() > 0 ? std::optional(box->value()) : std::nullopt;
        };
        Diagnostics notes;
        return importLandscape(
                   path,
                   {given(spacing), given(ceiling), given(columns) ? std::optional(wholeOf(columns)) : std::nullopt},
                   notes)
            .and_then([&](const Landscape& landscape) {
                tool.context.log.add(kLogSource, notes);
                std::string stem = path.stem().string();
                stem = checkProperty("file", stem) ? stem : "landscape";
                return replaces->isChecked() ? replaceCurrent(tool, "Import landscape", landscape)
                                             : addOne(tool, "Import landscape", stem, landscape);
            });
    });
}

void askToExport(LandscapeTool& tool) {
    QFileDialog dialog(tool.context.window, "Export Landscape", folderOf(tool),
                       "16-bit PNG (*.png);;16-bit RAW (*.r16 *.raw);;Landscape (*.dmf)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString& filter) { dialog.setDefaultSuffix(filter.section("*.", 1, 1).left(3)); });
    dialog.selectFile(toQString(fs::path(tool.current()->placement.file).stem().string()));
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const fs::path path = dialog.selectedFiles().front().toStdString();
    Diagnostics notes;
    const Result<> written =
        exportLandscape(*tool.current()->landscape, path, notes).and_then([&](const std::string& bytes) {
            return writeFileAtomically(path, bytes);
        });
    if (!written) {
        QMessageBox box(QMessageBox::Warning, "Not Exported", toQString(describe(written.error())), QMessageBox::Ok,
                        tool.context.window);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return;
    }
    tool.context.log.add(kLogSource, notes);
    tool.context.editing.say("Exported " + toQString(path.filename().string()));
}

} // namespace

std::span<const LandscapeCommand> landscapeCommands() {
    static constexpr std::array<LandscapeCommand, 7> kCommands{{
        {"landscape.new", "&New Landscape…", "add", "Add a landscape, or a ring of them around the brushes", false,
         askForNew},
        {"landscape.generate", "&Generate…", "landscape_generate", "Replace this landscape with seeded hills or a mesa",
         true, askToGenerate},
        {"landscape.scatter", "Scatter &Trees…", "landscape_trees", "Scatter trees over its gentle slopes", true,
         askToScatter},
        {"landscape.import", "&Import Height Map…", "open", "Import a PNG or RAW height map, or a .dmf", false,
         askToImport},
        {"landscape.export", "&Export Height Map…", "export", "Export it as a 16-bit PNG or RAW height map, or a .dmf",
         true, askToExport},
        {"landscape.frame", "&Look At Landscape", "frame", "Bring it into view", true,
         [](LandscapeTool& tool) { tool.frame(tool.current()->bounds()); }},
        {"landscape.remove", "&Remove Landscape", "trash", "Take it out of the level. Its file is kept.", true,
         [](LandscapeTool& tool) {
             const EntityId entity = tool.current()->placement.entity;
             tool.context.editing.report(tool.context.workspace.document().edit(
                 "Remove landscape", [&](Project& draft) { return deleteEntity(draft.level, entity); }));
         }},
    }};
    return kCommands;
}

} // namespace trichord
