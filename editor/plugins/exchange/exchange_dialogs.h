#pragma once

#include "editor/api/editor_context.h"
#include "importers/exchange/exchange_format.h"

#include <QWidget>

namespace trichord {

/// A field for each option that applies.
class OptionForm : public QWidget {
public:
    OptionForm(std::span<const ExchangeOption> options, bool importing);

    /// Without those that were left as usual.
    [[nodiscard]] ExchangeOptions values() const;

    Signal<> edited;

private:
    std::map<std::string, std::function<QString()>> m_fields;
};

/// Runs the work on a worker and waits, with a dialog if it takes long. It fails if the user cancels.
[[nodiscard]] Result<> runWithProgress(EditorContext& context, const QString& title,
                                       const std::function<Result<>(const Progress&)>& work);

/// Logs the outcome under `source`, and lists in a dialog whatever was not carried or went wrong.
void reportExchange(EditorContext& context, const std::string& source, const Result<QString>& outcome,
                    Diagnostics diagnostics);

/// Where file dialogs begin.
[[nodiscard]] QString exchangeFolder(const EditorContext& context);

} // namespace trichord
