#pragma once

#include "editor/plugins/files/centre_cover.h"

#include <functional>
#include <map>
#include <vector>

namespace trichord {

struct Notice {
    struct Answer {
        QString text;
        /// May be empty.
        std::function<void()> run;
    };

    /// It takes the place of an earlier notice with this id.
    QString id;
    bool isFailure = false;
    QString text;
    /// Any of them dismisses it.
    std::vector<Answer> answers;
};

/// Questions and failures that the user did not cause. They stay across the top of the view until they are answered,
/// and take no keys, so that they cannot interrupt a drag or swallow typing.
class NoticeBar : public CentreCover {
public:
    explicit NoticeBar(QWidget& window);

    void post(const Notice& notice);
    void dismiss(const QString& id);

private:
    std::map<QString, QWidget*> m_rows;
};

} // namespace trichord
