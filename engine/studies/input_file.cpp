#include "studies/input_file.h"

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "data/table_reader.h"
#include "store/hdf5_table.h"

namespace digestwin {

InputFile readInputFile(const std::string& path, const ReadOptions& options) {
    const std::string bytes = readFile(path);
    InputFile file{.path = path, .sha256 = sha256(bytes)};
    try {
        file.table = isHdf5(bytes) ? tableFromHdf5(bytes)
                                   : readTable(decodeText(bytes), options, file.notes);
    } catch (const InputError& error) {
        throw InputError("{}: {}", inQuotes(path), error.what());
    }
    return file;
}

}  // namespace digestwin
