#pragma once

#include <QTimer>

#include "studies/simulation.h"
#include "ui/document/document.h"
#include "ui/job.h"

namespace digestwin {

/// Keeps a simulation of the document up to date. A quick run is left to finish, so that plots
/// follow a drag however fast it is; a slow one gives way to the newest edit.
class LiveRun : public QObject {
    Q_OBJECT

public:
    explicit LiveRun(const Document& document);

    /// Null until the first run ends.
    [[nodiscard]] const std::shared_ptr<const SimulationResult>& result() const { return result_; }

    [[nodiscard]] bool upToDate() const { return !job_.running(); }

Q_SIGNALS:
    void finished();
    void failed(const QString& message);

    /// The result has been older than the document for long enough to notice.
    void lagging();

private:
    void update();
    void start();

    const Document& document_;
    std::shared_ptr<const SimulationResult> result_;
    QTimer patience_;
    bool editedMeanwhile_ = false;
    Job job_;
};

}  // namespace digestwin
