#pragma once

#include <functional>
#include <memory>

#include <QWidget>

#include "studies/training_result.h"

// The tabs of a result that show its figures and sheets as they are, or by one choice.
namespace digestwin {

using SharedResult = std::shared_ptr<const TrainingResult>;

/// Asks for a file, which may not be the result's own log, and writes `contents()` to it.
void saveBeside(const SharedResult& result, QWidget* parent, const QString& what,
                const QString& name, std::function<std::string()> contents,
                const QString& filter = QObject::tr("CSV table (*.csv)"));

QWidget* makeLeaderboardPage(const SharedResult& result);
QWidget* makeFoldsPage(const SharedResult& result);
QWidget* makeExplanationPage(const SharedResult& result);
QWidget* makePhysicsPage(const SharedResult& result);
QWidget* makeNetworksPage(const SharedResult& result);
QWidget* makeCodigestionPage(const SharedResult& result);
QWidget* makeStressPage(const SharedResult& result);

}  // namespace digestwin
