#pragma once

#include "learn/forecast/daily_log.h"
#include "studies/training_result.h"

namespace digestwin {

/// The inside of an LSTM as it reads one window.
struct Gates {
    std::string title;
    std::vector<Figure> figures;  ///< The input, forget and output gates, and the cell state.
    Sheet sheet;                  ///< A row for each unit at each step,
    Sheet means;                  ///< and one for each step, with the means over the units.
};

/// Runs the checkpoints of a forecast study on its own log.
class GateViewer {
public:
    /// Throws InputError if the study kept no network.
    explicit GateViewer(const TrainingResult& result);

    // The days on which a window can end.
    [[nodiscard]] int firstDay() const { return firstDay_; }
    [[nodiscard]] int lastDay() const { return log_.firstDay + log_.rows() - 1; }

    /// Throws InputError for a checkpoint or a day that there is not.
    [[nodiscard]] Gates view(std::size_t checkpoint, int lastWindowDay) const;

private:
    std::vector<Checkpoint> checkpoints_;
    Calendar calendar_;
    bool synthetic_;
    DailyLog log_;
    int firstDay_ = 0;
};

}  // namespace digestwin
