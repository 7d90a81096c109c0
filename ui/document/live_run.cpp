#include "ui/document/live_run.h"

#include <chrono>

namespace digestwin {

LiveRun::LiveRun(const Document& document) : document_(document) {
    patience_.setSingleShot(true);
    patience_.setInterval(std::chrono::milliseconds(150));
    connect(&patience_, &QTimer::timeout, this, [this] {
        Q_EMIT lagging();
        if (editedMeanwhile_) start();
    });
    connect(&document, &Document::changed, this, &LiveRun::update);
    start();
}

void LiveRun::update() {
    editedMeanwhile_ = true;
    if (!patience_.isActive()) start();
}

void LiveRun::start() {
    editedMeanwhile_ = false;
    patience_.start();
    const auto carryOn = [this] {
        patience_.stop();
        if (editedMeanwhile_) start();
    };
    job_.start([scenario = document_.scenario()](
                   const Job::Link& link) { return simulate(scenario, {}, {.stop = link.stop()}); },
               [this, carryOn](std::shared_ptr<const SimulationResult> result) {
                   result_ = std::move(result);
                   carryOn();
                   Q_EMIT finished();
               },
               [this, carryOn](const QString& message) {
                   carryOn();
                   Q_EMIT failed(message);
               });
}

}  // namespace digestwin
