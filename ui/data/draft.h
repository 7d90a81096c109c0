#pragma once

#include "studies/inspection.h"
#include "ui/job.h"

namespace digestwin {

/// The log that the Data page is working on, kept inspected off the GUI thread. It is no part of
/// the project until it is imported.
class Draft : public QObject {
    Q_OBJECT

public:
    /// Null until a file has been opened.
    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }
    [[nodiscard]] const Mapping& mapping() const { return mapping_; }
    [[nodiscard]] const std::vector<std::string>& sheets() const { return sheets_; }

    /// Null if the file cannot be read as it is mapped.
    [[nodiscard]] const std::shared_ptr<const Inspection>& inspection() const {
        return inspection_;
    }

    /// Why there is no daily log, if there is none.
    [[nodiscard]] const QString& problem() const { return problem_; }
    [[nodiscard]] bool busy() const { return job_.running(); }

    /// Without a mapping, it takes the one that is remembered or proposed.
    void open(std::function<std::shared_ptr<const Source>()> obtain,
              std::optional<Mapping> mapping = {});

    /// Throws InputError, and changes nothing, if the mapping is not valid.
    void setMapping(Mapping mapping);

    void cancel() { job_.cancel(); }
    void close();

Q_SIGNALS:
    void changed();
    void progressed(const QString& stage, double fraction);

    /// The file could not even be fetched, so the draft is as it was.
    void failed(const QString& message);

private:
    void reinspect();

    std::shared_ptr<const Source> source_;
    Mapping mapping_;
    std::vector<std::string> sheets_;
    std::shared_ptr<const Inspection> inspection_;
    QString problem_;
    Job job_;
};

}  // namespace digestwin
