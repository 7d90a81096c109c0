#pragma once

#include "audit/warning.h"
#include "learn/forecast/conformal.h"
#include "studies/findings.h"
#include "studies/sensor/sensor.h"

namespace digestwin {

struct SensorReadout {
    std::string sentence;  ///< Of the worst row on the last day, whose state this is too.
    std::optional<Severity> severity;
    Sheet estimates;
    Sheet warnings;
    std::vector<std::string> notes;
    std::string unit;
    bool synthetic = false;
};

QJsonObject toJson(const SensorReadout& readout);

/// The sensor of a finished study, in use.
class FittedSensor {
public:
    static SavedModel stored(const Sensor& sensor, const ConformalBand& band, double overload);

    /// Reads the study's log again. Throws InputError if its model cannot run here.
    explicit FittedSensor(const Findings& findings);

    [[nodiscard]] const SensorOptions& options() const { return options_; }
    [[nodiscard]] const SensorFrame& frame() const { return frame_; }
    [[nodiscard]] bool readsHistory() const { return sensor_.readsHistory(); }

    [[nodiscard]] SensorReadout estimate(const ReadoutOptions& given) const;

private:
    FittedSensor(const Findings& findings, const SavedModel& saved);

    /// None if the name is empty.
    [[nodiscard]] std::optional<std::size_t> reactorNamed(const std::string& name) const;

    /// Each reactor's rows after its last in the sensor's own log. If there are none, the last
    /// day's.
    [[nodiscard]] SensorFrame::Places newRowsOf(const SensorFrame& frame,
                                                const ReadoutOptions& given,
                                                std::vector<std::string>& notes) const;

    /// Writes the typed values into the log, and returns the day and the place of their reactor.
    std::pair<int, std::size_t> type(const ReadoutOptions& given, InputFile& log) const;

    void read(const SensorFrame& frame, const SensorFrame::Places& places,
              SensorReadout& readout) const;

    SensorOptions options_;
    std::vector<std::string> knownNotes_;  ///< Of its own log, which the study has said.
    SensorFrame frame_;
    Sensor sensor_;
    ConformalBand band_;
    double overload_;
};

}  // namespace digestwin
