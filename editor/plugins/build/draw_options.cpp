#include "editor/plugins/build/draw_options.h"

#include "editor/plugins/build/parameter_form.h"

namespace trichord {

DrawOptionsPanel::DrawOptionsPanel(const CoreContext& core, DrawTool& tool)
    : m_core(core), m_tool(tool), m_connection(tool.settingsChanged.connect([this] { showSettings(); })) {
    m_layout->setContentsMargins(0, 0, 0, 0);
    const auto addOperation = [&](QToolButton* button, const QString& name, const char* icon, CsgOperation operation) {
        button->setObjectName("draw." + name.toLower());
        button->setText(name);
        button->setIcon(QIcon(icon));
        button->setToolTip(name + " the next shape. Ctrl+drag does the opposite.");
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setCheckable(true);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this,
                [this, operation] { change([&](DrawSettings& settings) { settings.operation = operation; }); });
        m_layout->addWidget(button);
    };
    addOperation(m_add, "Add", ":/icons/brush.svg", CsgOperation::Add);
    addOperation(m_subtract, "Subtract", ":/icons/subtract.svg", CsgOperation::Subtract);

    const auto addList = [&](QComboBox* list, const char* id, const char* help, auto set) {
        list->setObjectName(id);
        list->setToolTip(help);
        // The keys stay with the view.
        list->setFocusPolicy(Qt::TabFocus);
        connect(list, &QComboBox::activated, this,
                [this, set](int index) { change([&](DrawSettings& settings) { set(settings, index); }); });
        m_layout->addWidget(list);
    };
    m_shape->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_upAxis->addItems({"X up", "Y up", "Z up"});
    m_turn->addItems({"0°", "90°", "180°", "270°"});
    addList(m_shape, "draw.shape", "What fills the box that you drag", [this](DrawSettings& settings, int index) {
        settings.builder = m_shape->itemData(index).toString().toStdString();
    });
    addList(m_upAxis, "draw.axis", "X or Y lays the shape on its side",
            [](DrawSettings& settings, int index) { settings.upAxis = index; });
    addList(m_turn, "draw.turn", "Turn the shape about the up axis, from the way that the drag went",
            [](DrawSettings& settings, int index) { settings.quarterTurns = index; });
    showSettings();
}

void DrawOptionsPanel::showEvent(QShowEvent* /*event*/) {
    showSettings();
}

void DrawOptionsPanel::change(FunctionRef<void(DrawSettings&)> set) {
    DrawSettings settings = m_tool.settings();
    set(settings);
    m_tool.setSettings(std::move(settings));
}

void DrawOptionsPanel::showSettings() {
    const DrawSettings& settings = m_tool.settings();
    m_add->setChecked(settings.operation == CsgOperation::Add);
    m_subtract->setChecked(settings.operation == CsgOperation::Subtract);
    m_upAxis->setCurrentIndex(settings.upAxis);
    m_turn->setCurrentIndex(settings.quarterTurns);
    m_shape->clear();
    for (const BrushBuilder& builder : m_core.brushBuilders()) {
        m_shape->addItem(spokenName(builder.name), toQString(builder.name));
        m_shape->setItemData(m_shape->count() - 1, toQString(builder.help), Qt::ToolTipRole);
        if (builder.name != settings.builder || std::exchange(m_shownBuilder, builder.name) == builder.name) {
            continue;
        }
        delete m_parameters;
        const auto given = settings.parameters.find(builder.name);
        m_parameters = new ParameterForm(builder, given != settings.parameters.end() ? given->second : ValueRecord(),
                                         [this, name = builder.name](const ValueRecord& values) {
                                             change([&](DrawSettings& next) { next.parameters[name] = values; });
                                         });
        m_layout->addWidget(m_parameters, 1);
    }
    m_shape->setCurrentIndex(m_shape->findData(toQString(settings.builder)));
}

} // namespace trichord
