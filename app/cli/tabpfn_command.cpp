#include <QJsonArray>

#include "commands.h"
#include "core/qt_text.h"
#include "printing.h"
#include "studies/manifest.h"
#include "studies/sensor/tabpfn_weights.h"

namespace digestwin::cli {
namespace {

void act(const TabPfnArguments& arguments) {
    if (arguments.action == "status") return;
    if (arguments.action == "add") {
        if (arguments.subject.empty()) throw InputError("Name the file: `tabpfn add FILE`.");
        TabPfnCache().add(*readWeightsFile(arguments.subject), arguments.termsAccepted);
    } else if (arguments.subject != nameOf(TabPfnVersion::V2)) {
        throw InputError("Only v2 can be downloaded: `tabpfn get v2`. v2.5 needs a login. {}",
                         howToGet(TabPfnVersion::V25));
    } else if (!tabPfnStatus(TabPfnVersion::V2).usable()) {
        downloadTabPfnV2(progressPrinter());
    }
}

}  // namespace

int runTabPfn(const CommonArguments& common, const TabPfnArguments& arguments) {
    act(arguments);
    QJsonArray versions;
    std::string summary;
    for (const TabPfnVersion version : kTabPfnVersions) {
        const TabPfnStatus status = tabPfnStatus(version);
        QJsonObject json{{"version", toQString(nameOf(version))}, {"usable", status.usable()}};
        if (status.usable()) {
            const std::string path = TabPfnCache().pathOf(version);
            json["file"] = toQString(path);
            json["sha256"] = toQString(status.weights->sha256);
            summary += fmt::format("TabPFN {} is ready: {}, SHA-256 {}\n", nameOf(version), path,
                                   status.weights->sha256);
        } else {
            json["advice"] = toQString(status.advice);
            summary += status.advice + "\n";
        }
        versions.append(json);
    }
    fmt::print("{}", common.json ? toText({{"versions", versions}, {"notice", kTabPfnNotice}})
                                 : summary + kTabPfnNotice + "\n");
    return 0;
}

}  // namespace digestwin::cli
