#include "store/hdf5_table.h"

#include <algorithm>
#include <mutex>

#include <hdf5.h>
#include <highfive/H5Utility.hpp>
#include <highfive/highfive.hpp>

#include "core/error.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kMostValues = 100'000'000;

/// HDF5 is not thread-safe, and prints its errors unless told otherwise.
class Hdf5Access {
    static std::mutex& mutex() {
        static std::mutex instance;
        return instance;
    }

    std::scoped_lock<std::mutex> lock_{mutex()};
    HighFive::SilenceHDF5 silence_;
};

void require(bool succeeded) {
    if (!succeeded) throw HighFive::FileException("An HDF5 call failed");
}

/// A file access property: the file lives in memory, and starts as `image`.
struct InMemory {
    std::string_view image;

    void apply(hid_t list) const {
        require(H5Pset_fapl_core(list, 1U << 20U, false) >= 0);
        if (image.empty()) return;
        std::string copy(image);  // HDF5 only reads it, but wants it writable.
        require(H5Pset_file_image(list, copy.data(), copy.size()) >= 0);
    }
};

HighFive::File openInMemory(std::string_view image) {
    HighFive::FileAccessProps access;
    access.add(InMemory{image});
    access.add(HighFive::FileVersionBounds(H5F_LIBVER_V18, H5F_LIBVER_V110));
    const auto mode = image.empty() ? HighFive::File::Truncate : HighFive::File::ReadOnly;
    HighFive::File file("digestwin in memory", mode, access);
    return file;
}

Table read(const HighFive::File& file) {
    if (const int format = file.getAttribute("digestwin_table").read<int>(); format > kFormat) {
        throw InputError("This is format {}, from a newer Digestwin. Update to open it.", format);
    }
    const auto names = file.getDataSet("about/columns").read<std::vector<std::string>>();
    const HighFive::DataSet time = file.getDataSet("Time");
    require(time.getElementCount() * (names.size() + 1) <= kMostValues);

    Table table{.calendar = time.getAttribute("units").read<std::string>() == "d"
                                ? Calendar::DayNumbers
                                : Calendar::Dates,
                .days = time.read<std::vector<int>>(),
                .synthetic = file.getAttribute("synthetic").read<int>() != 0};
    require(!table.days.empty() &&
            std::ranges::adjacent_find(table.days, std::greater_equal()) == table.days.end() &&
            std::int64_t{table.days.back()} - table.days.front() < std::int64_t{kMostValues});
    for (const std::string& name : names) {
        const HighFive::DataSet values = file.getDataSet(name);
        require(values.getElementCount() == table.days.size());
        table.columns.push_back({name, values.getAttribute("units").read<std::string>(),
                                 values.read<std::vector<double>>()});
    }
    return table;
}

}  // namespace

std::string toHdf5(const Table& table, const std::map<std::string, std::string>& texts) {
    const Hdf5Access access;
    HighFive::File file = openInMemory({});
    file.createAttribute("digestwin_table", kFormat);
    file.createAttribute("synthetic", table.synthetic ? 1 : 0);
    file.createDataSet("Time", table.days)
        .createAttribute(
            "units",
            std::string(table.calendar == Calendar::Dates ? "days since 1970-01-01" : "d"));
    std::vector<std::string> names;
    for (const Column& column : table.columns) {
        file.createDataSet(column.name, column.values).createAttribute("units", column.unit);
        names.push_back(column.name);
    }
    file.createDataSet("about/columns", names);
    for (const auto& [name, text] : texts) file.createDataSet("about/" + name, text);
    file.flush();

    const auto size = H5Fget_file_image(file.getId(), nullptr, 0);
    require(size > 0);
    std::string bytes(size, '\0');
    require(H5Fget_file_image(file.getId(), bytes.data(), bytes.size()) == size);
    return bytes;
}

bool isHdf5(std::string_view bytes) {
    return bytes.starts_with("\x89HDF\r\n\x1a\n");
}

Table tableFromHdf5(std::string_view bytes) {
    const Hdf5Access access;
    try {
        return read(openInMemory(bytes));
    } catch (const HighFive::Exception&) {
        throw InputError("This HDF5 file is damaged, or is not a run that Digestwin wrote.");
    }
}

}  // namespace digestwin
