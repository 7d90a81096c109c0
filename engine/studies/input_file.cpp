#include "studies/input_file.h"

#include "core/files.h"
#include "core/text.h"
#include "data/catalogue.h"
#include "data/proposal.h"
#include "data/question.h"
#include "studies/simulation.h"

namespace digestwin {
namespace {

RawTable rawTableOf(const Table& table) {
    RawTable raw{.calendar = table.calendar,
                 .times = {table.days.begin(), table.days.end()},
                 .lines = table.days,
                 .synthetic = table.synthetic};
    raw.columns.push_back({{.name = table.timeName}});
    raw.columns.back().time = true;
    for (const Column& column : table.columns) raw.columns.push_back({column});
    return raw;
}

}  // namespace

std::string InputFile::name() const {
    return fileName(source->path());
}

Mapping knownMapping(const Source& source) {
    for (const CatalogueEntry& entry : catalogue()) {
        if (entry.matches(source)) return entry.mapping;
    }
    return {};
}

Import beginImport(std::shared_ptr<const Source> source, const Mapping& mapping,
                   const Monitor& monitor) {
    return inContext(inQuotes(source->path()), [&] {
        const auto run = savedRunIn(*source->bytes());
        RawTable raw =
            run ? rawTableOf(*run) : readRawTable(*source, mapping.readOptions(), monitor);
        Mapping whole = completed(mapping, raw);
        for (const ColumnMapping& column : mapping.columns) {
            if (whole.find(column.name) != nullptr) continue;
            raw.notes.push_back(fmt::format("The mapping has a column {} that the file lacks.",
                                            inQuotes(column.name)));
        }
        return Import{source, std::make_shared<const RawTable>(std::move(raw)), std::move(whole)};
    });
}

InputFile finishImport(const Import& import, PreparationRecord* record) {
    return inContext(inQuotes(import.source->path()), [&] {
        return InputFile{prepare(*import.raw, import.mapping, record), import.source,
                         import.mapping};
    });
}

InputFile readInputFile(const std::string& path, const ReadOptions& options) {
    const auto source = Source::ofFile(path);
    Mapping mapping = knownMapping(*source);
    mapping.read = options;
    return finishImport(beginImport(source, mapping));
}

}  // namespace digestwin
