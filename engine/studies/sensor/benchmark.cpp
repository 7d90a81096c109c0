#include "studies/sensor/benchmark.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/threads.h"

namespace digestwin {
namespace {

using Places = SensorFrame::Places;

/// Tasks for the pool. The last that were added start first, as they are the longest.
class Batch {
public:
    void add(std::function<void()> task) { tasks_.push_back(std::move(task)); }

    void run(const Monitor& monitor, const std::string& stage) {
        std::atomic<int> done = 0;
        monitor.report(stage, 0);
        parallelFor(tasks_.size(), [&](std::size_t i) {
            monitor.throwIfCancelled();
            tasks_[tasks_.size() - 1 - i]();
            monitor.report(stage, ++done / static_cast<double>(tasks_.size()));
        });
        tasks_.clear();
    }

private:
    std::vector<std::function<void()>> tasks_;
};

/// Folds with their preparation, on which models are tried.
class Course {
public:
    enum class Detail : std::uint8_t { Values, Scales, Explanation };

    Course(const SensorFrame& frame, const std::vector<SensorFold>& folds, Seed seed,
           const Monitor& monitor)
        : frame_(frame),
          folds_(folds),
          seed_(seed),
          monitor_(monitor.silent()),
          trainings_(folds.size()) {}

    void prepare(Batch& batch, bool gapsAhead) {
        for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
            batch.add([this, fold, gapsAhead] {
                trainings_[fold] = std::make_unique<Training>(
                    frame_, folds_[fold].training, gapsAhead, streamOf("gaps"), monitor_);
            });
        }
    }

    void enter(const SensorModel& model, Detail detail, Trial& trial, Batch& batch) const {
        trial.parts.resize(folds_.size());
        for (std::size_t fold = 0; fold < folds_.size(); ++fold)
            batch.add([=, this, &model, &trial] { trial.parts[fold] = run(model, detail, fold); });
    }

    [[nodiscard]] Sensor fit(const SensorModel& model, std::size_t fold) const {
        return {model, frame_, *trainings_[fold], streamOf(model.name), monitor_};
    }

    /// On a random share of the last fold's training rows.
    [[nodiscard]] Benchmark::LearningPoint learn(const SensorModel& model, double share) const {
        constexpr std::size_t kFewest = 12;
        Training training = *trainings_.back();
        Places kept = streamOf("learning curve").permutation(training.measured.size());
        const auto wanted = static_cast<std::size_t>(share * static_cast<double>(kept.size()));
        kept.resize(std::min(kept.size(), std::max(kFewest, wanted)));
        std::ranges::sort(kept);
        for (std::size_t& place : kept) place = training.measured[place];
        training.measured = kept;
        const Sensor sensor(model, frame_, training, streamOf(model.name), monitor_);
        const auto rmseOf = [&](const Places& places) {
            return score(frame_.targetsOf(places), sensor.predict(frame_, places)).rmse;
        };
        return {kept.size(), rmseOf(kept), rmseOf(frame_.measured(folds_.back().test))};
    }

private:
    [[nodiscard]] RandomStream streamOf(std::string_view task) const { return {seed_, task}; }

    [[nodiscard]] Trial::Part run(const SensorModel& model, Detail detail, std::size_t fold) const {
        constexpr std::size_t kExplained = 80;
        const Sensor sensor = fit(model, fold);
        Trial::Part part{.places = folds_[fold].test, .setting = settingOf(sensor.regressor())};
        if (detail == Detail::Values) {
            for (const double value : sensor.predict(frame_, part.places))
                part.estimates.push_back({value});
            return part;
        }
        part.estimates = sensor.estimate(frame_, part.places);
        if (detail == Detail::Scales) return part;
        const Places measured = frame_.measured(part.places);
        for (const std::size_t i : evenlySpaced(measured.size(), kExplained))
            part.explained.push_back(measured[i]);
        part.attributions = sensor.explain(frame_, part.explained);
        return part;
    }

    const SensorFrame& frame_;
    const std::vector<SensorFold>& folds_;
    Seed seed_;
    Monitor monitor_;
    std::vector<std::unique_ptr<Training>> trainings_;
};

/// The named model. Or else the safest kind that there is: those that follow the laboratory, those
/// that can extrapolate, or any.
std::vector<std::size_t> contendersOf(const std::vector<SensorModel>& models,
                                      const std::string& named) {
    const auto safety = [](const SensorModel& model) {
        return std::pair(model.readsHistory, model.extrapolates);
    };
    const auto safest = safety(std::ranges::max(models, {}, safety));
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < models.size(); ++i) {
        if (named.empty() ? safety(models[i]) == safest
                          : models[i].name == named || models[i].name == kLastValueModel)
            places.push_back(i);
    }
    return places;
}

/// Goes through the validation and the test in time, learning each error a lab age after its day.
void calibrate(Benchmark& benchmark, const SensorFrame& frame) {
    struct Error {
        int day;
        double size;
        double allowed;
    };
    std::deque<Error> waiting;
    const auto learnUpTo = [&](int day) {
        for (; !waiting.empty() && waiting.front().day <= day; waiting.pop_front())
            benchmark.band.learn(waiting.front().size, waiting.front().allowed);
    };
    benchmark.halfWidths.assign(frame.rows.size(), kMissing);
    const auto visit = [&](std::size_t place, const Sensor::Estimate& estimate) {
        const SensorFrame::Row& row = frame.rows[place];
        learnUpTo(row.day - frame.labAge);
        const double allowed = benchmark.band.halfWidth();
        benchmark.halfWidths[place] = allowed * estimate.scale;
        if (!std::isnan(row.target))
            waiting.push_back(
                {row.day, std::abs(row.target - estimate.value) / estimate.scale, allowed});
    };
    benchmark.validation[benchmark.chosen].forEach(visit);
    benchmark.under(Protocol::Time)[benchmark.chosen].forEach(visit);
    learnUpTo(frame.rows.back().day);
}

}  // namespace

void Trial::forEach(const std::function<void(std::size_t, const Sensor::Estimate&)>& visit) const {
    for (const Part& part : parts) {
        for (std::size_t i = 0; i < part.places.size(); ++i)
            visit(part.places[i], part.estimates[i]);
    }
}

std::vector<Metrics> Trial::scores(const SensorFrame& frame) const {
    std::vector<double> observed;
    std::vector<double> predicted;
    std::vector<Metrics> all(1);
    for (const Part& part : parts) {
        const std::size_t from = observed.size();
        for (std::size_t i = 0; i < part.places.size(); ++i) {
            if (std::isnan(frame.rows[part.places[i]].target)) continue;
            observed.push_back(frame.rows[part.places[i]].target);
            predicted.push_back(part.estimates[i].value);
        }
        all.push_back(score(std::span(observed).subspan(from), std::span(predicted).subspan(from)));
    }
    all.front() = score(observed, predicted);
    return all;
}

double Trial::trimmedRmse(const SensorFrame& frame) const {
    std::vector<double> squares;
    forEach([&](std::size_t place, const Sensor::Estimate& estimate) {
        const double error = frame.rows[place].target - estimate.value;
        if (!std::isnan(error)) squares.push_back(error * error);
    });
    std::ranges::sort(squares);
    return std::sqrt(
        meanOf(std::span(squares).first(std::max<std::size_t>(1, squares.size() * 19 / 20))));
}

Benchmark::Benchmark(const SensorOptions& options, const SensorFrame& frame, const Monitor& monitor)
    : splits(options, frame), lineup(options, frame, monitor), validation(lineup.models.size()) {
    using enum Course::Detail;
    const std::vector<SensorModel>& models = lineup.models;
    const std::vector<SensorFold> everything{{.training = frame.where([](auto&) { return true; })}};
    std::vector<Course> courses;
    for (const auto& folds : splits.tests)
        courses.emplace_back(frame, folds, options.seed, monitor);
    Course rehearsal(frame, splits.validation, options.seed, monitor);
    Course whole(frame, everything, options.seed, monitor);
    Batch batch;
    const std::vector<std::size_t> contenders = contendersOf(models, options.model);
    const bool gaps = std::ranges::any_of(frame.inputs, [](const Column& input) {
        return std::isnan(std::reduce(input.values.begin(), input.values.end()));
    });
    for (Course& course : courses) course.prepare(batch, gaps);
    rehearsal.prepare(batch, gaps && !models[contenders.back()].readsHistory);
    whole.prepare(batch, !models[contenders.back()].readsHistory);
    batch.run(monitor, "Filling gaps");

    for (const std::size_t i : contenders) rehearsal.enter(models[i], Scales, validation[i], batch);
    batch.run(monitor, "Validating");
    chosen = !options.model.empty() ? contenders.back()
                                    : std::ranges::min(contenders, {}, [&](std::size_t i) {
                                          return validation[i].trimmedRmse(frame);
                                      });

    const auto shown = static_cast<std::size_t>(options.protocol);
    for (std::vector<Trial>& trials : tests) trials.resize(models.size());
    for (std::size_t i = 0; i < models.size(); ++i) {
        for (std::size_t protocol = 0; protocol < tests.size(); ++protocol) {
            const auto least =
                protocol == static_cast<std::size_t>(Protocol::Time) ? Scales : Values;
            const auto own = protocol == shown ? Explanation : least;
            courses[protocol].enter(models[i], i == chosen ? own : Values, tests.at(protocol)[i],
                                    batch);
        }
        if (i != chosen) continue;
        constexpr std::array kShares{0.1, 0.2, 0.4, 0.7, 1.0};
        learningCurve.resize(kShares.size());
        for (std::size_t point = 0; point < kShares.size(); ++point) {
            batch.add([&, point, share = kShares.at(point)] {
                learningCurve[point] = courses[shown].learn(models[chosen], share);
            });
        }
        batch.add([&] { sensor = std::make_unique<Sensor>(whole.fit(models[chosen], 0)); });
    }
    batch.run(monitor, "Testing the models");
    calibrate(*this, frame);
}

}  // namespace digestwin
