#pragma once

#include "data/plant_log.h"

namespace digestwin {

/// A file that has been read, and awaits the user's word on its mapping.
struct Import {
    std::shared_ptr<const Source> source;
    std::shared_ptr<const RawTable> raw;
    Mapping mapping;  ///< With an entry for each column.
};

/// A daily log, with all that it was made from.
struct InputFile : PlantLog {
    std::shared_ptr<const Source> source = Source::ofBytes({}, {});
    Mapping mapping;

    [[nodiscard]] std::string name() const;
};

/// The catalogue's mapping if this is one of its files, and else an empty one.
Mapping knownMapping(const Source& source);

// Each InputError of these names the file.

/// Reads delimited text, a workbook, or a run saved as HDF5, and completes the mapping.
Import beginImport(std::shared_ptr<const Source> source, const Mapping& mapping,
                   const Monitor& monitor = {});

InputFile finishImport(const Import& import, PreparationRecord* record = nullptr);

/// Both steps, with the mapping that is known or proposed.
InputFile readInputFile(const std::string& path, const ReadOptions& options = {});

}  // namespace digestwin
