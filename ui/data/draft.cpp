#include "ui/data/draft.h"

#include "core/text.h"
#include "data/proposal.h"
#include "ui/data/mapping_memory.h"

namespace digestwin {

void Draft::open(std::function<std::shared_ptr<const Source>()> obtain,
                 std::optional<Mapping> mapping) {
    job_.start(
        [obtain = std::move(obtain), mapping = std::move(mapping)](const Job::Link&) {
            const auto source = obtain();
            return inContext(inQuotes(source->path()), [&] {
                return std::tuple(source, mapping ? *mapping : rememberedMapping(*source),
                                  sheetsOf(*source));
            });
        },
        [this](const auto& opened) {
            std::tie(source_, mapping_, sheets_) = *opened;
            inspection_.reset();
            reinspect();
        },
        [this](const QString& message) {
            Q_EMIT changed();
            Q_EMIT failed(message);
        });
    Q_EMIT changed();
}

void Draft::setMapping(Mapping mapping) {
    mapping.validate();
    mapping_ = std::move(mapping);
    reinspect();
}

void Draft::close() {
    job_.abandon();
    source_.reset();
    inspection_.reset();
    problem_.clear();
    Q_EMIT changed();
}

void Draft::reinspect() {
    // Only a change in how the file is written means reading it again.
    const bool read =
        inspection_ && inspection_->import.mapping.readOptions() == mapping_.readOptions();
    problem_.clear();
    job_.start(
        [this, source = source_, mapping = mapping_,
         raw = read ? inspection_->import.raw : nullptr](const Job::Link& link) {
            const Monitor monitor = link.monitor([this](const QString& stage, double fraction) {
                Q_EMIT progressed(stage, fraction);
            });
            return inspect(raw ? Import{source, raw, completed(mapping, *raw)}
                               : beginImport(source, mapping, monitor),
                           monitor);
        },
        [this](const std::shared_ptr<const Inspection>& inspection) {
            inspection_ = inspection;
            mapping_ = inspection->import.mapping;
            if (const auto& question = inspection->question)
                problem_ = QString::fromUtf8(question->what());
            Q_EMIT changed();
        },
        [this](const QString& message) {
            inspection_.reset();
            problem_ = message;
            Q_EMIT changed();
        });
    Q_EMIT changed();
}

}  // namespace digestwin
