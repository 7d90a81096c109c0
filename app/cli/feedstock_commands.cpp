#include <QFile>

#include "commands.h"
#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "inputs.h"
#include "printing.h"
#include "studies/codigestion/batch_test.h"
#include "studies/manifest.h"

namespace digestwin::cli {

int runBmp(const CommonArguments& common, const BmpArguments& arguments) {
    requireOutputs(common, {arguments.out, arguments.library},
                   {arguments.volumes, arguments.bottles});
    FeedstockLibrary library =
        libraryIn(QFile::exists(toQString(arguments.library)) ? arguments.library : "");
    const BatchResult result = fitBatchTest(
        {Source::ofFile(arguments.volumes), Source::ofFile(arguments.bottles), arguments.read});
    printNotes(result.notes);
    if (!arguments.library.empty()) {
        std::vector<std::string> added;
        for (const BatchResult::Substrate& substrate : result.substrates)
            added.push_back(result.addTo(library, substrate));
        writeFile(arguments.library, toToml(library));
        printNotes(added);
    }
    if (!arguments.out.empty()) writeFile(arguments.out, toCsv(result.sheet(), {}, false));
    fmt::print("{}", common.json ? toText(toJson(result)) : summaryOf(result.sheet()));
    return 0;
}

int runFeedstocks(const CommonArguments& common, const FeedstocksArguments& arguments) {
    requireOutputs(common, {arguments.out}, {arguments.library});
    if (QFile::exists(toQString(arguments.out)))
        throw InputError("{} exists, and may hold your own feedstocks. Name a new file.",
                         inQuotes(arguments.out));
    const FeedstockLibrary library = libraryIn(arguments.library);
    if (!arguments.out.empty()) writeFile(arguments.out, toToml(library));
    const Sheet sheet = sheetOf(library);
    fmt::print("{}", common.json ? toText({{"feedstocks", recordsOf(sheet)}})
                                 : sheet.title + summaryOf(sheet));
    return 0;
}

}  // namespace digestwin::cli
