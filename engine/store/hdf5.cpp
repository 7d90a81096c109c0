#include "store/hdf5.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>

#include <hdf5.h>
#include <highfive/H5Utility.hpp>
#include <highfive/highfive.hpp>

#include "core/error.h"

namespace digestwin {
namespace {

namespace h5 = HighFive;

/// HDF5 is not thread-safe, and prints its errors unless told otherwise.
class Hdf5Access {
    static std::mutex& mutex() {
        static std::mutex instance;
        return instance;
    }

    std::scoped_lock<std::mutex> lock_{mutex()};
    h5::SilenceHDF5 silence_;
};

void check(std::int64_t status) {
    if (status < 0) throw h5::FileException("An HDF5 call failed");
}

/// A file access property: the file lives in memory, and starts as `image`.
struct InMemory {
    std::string_view image;

    void apply(hid_t list) const {
        check(H5Pset_fapl_core(list, 1U << 22U, false));
        if (image.empty()) return;
        std::string copy(image);  // HDF5 only reads it, but wants it writable.
        check(H5Pset_file_image(list, copy.data(), copy.size()));
    }
};

/// A file access property: the memory of a new file is `bytes`, which outlast it. HDF5's own way to
/// copy an open file leaves a wrong checksum in version 1.14.5.
struct KeptIn {
    std::string* bytes;

    void apply(hid_t list) const {
        H5FD_file_image_callbacks_t callbacks{
            .image_realloc = [](void*, std::size_t size, H5FD_file_image_op_t,
                                void* kept) -> void* {
                try {
                    static_cast<std::string*>(kept)->resize(size);
                    return static_cast<std::string*>(kept)->data();
                } catch (const std::bad_alloc&) {
                    return nullptr;
                }
            },
            .image_free = [](void*, H5FD_file_image_op_t, void*) { return 0; },
            .udata_copy = [](void* kept) { return kept; },
            .udata_free = [](void*) { return 0; },
            .udata = bytes};
        check(H5Pset_file_image_callbacks(list, &callbacks));
    }
};

/// A dataset creation property: a checksum, which needs chunks.
struct Checksummed {
    hsize_t chunk;

    void apply(hid_t list) const {
        check(H5Pset_chunk(list, 1, &chunk));
        check(H5Pset_fletcher32(list));
    }
};

h5::File openInMemory(std::string_view image, h5::FileAccessProps access = {}) {
    access.add(InMemory{image});
    // From this format on, HDF5 keeps a checksum of its own structures too.
    access.add(h5::FileVersionBounds(H5F_LIBVER_V110, H5F_LIBVER_V110));
    h5::File file("digestwin in memory", image.empty() ? h5::File::Truncate : h5::File::ReadOnly,
                  access);
    return file;
}

/// Text has a fixed length, because HDF5 keeps variable-length text in a heap without a checksum.
h5::FixedLengthStringType typeOf(const std::string& text) {
    return {text.size() + 1, h5::StringPadding::NullTerminated, h5::CharacterSet::Utf8};
}

template <class Object>
void writeAttributes(Object& object, const Node& node) {
    for (const auto& [name, value] : node.attributes) {
        if (const auto* text = std::get_if<std::string>(&value)) {
            object.createAttribute(name, h5::DataSpace::Scalar(), typeOf(*text))
                .write_raw(text->c_str(), typeOf(*text));
        } else {
            object.createAttribute(name, std::get<int>(value));
        }
    }
}

void writeDataset(h5::Group& group, const std::string& name, const Node& node, const char* bytes,
                  std::size_t count, const h5::DataType& type) {
    constexpr std::size_t kChunk = 1U << 18U;
    h5::DataSetCreateProps properties;
    const std::size_t chunks = (count + kChunk - 1) / kChunk;
    if (count > 0) properties.add(Checksummed{(count + chunks - 1) / chunks});
    h5::DataSet dataset = group.createDataSet(name, h5::DataSpace(count), type, properties);
    if (count > 0) dataset.write_raw(bytes, type);
    writeAttributes(dataset, node);
}

template <class Value>
void writeNumbers(h5::Group& group, const std::string& name, const Node& node,
                  const std::vector<Value>& values) {
    writeDataset(group, name, node, reinterpret_cast<const char*>(values.data()), values.size(),
                 h5::create_datatype<Value>());
}

void writeGroup(h5::Group group, const Node& node) {
    writeAttributes(group, node);
    for (const auto& [name, child] : node.children) {
        if (const auto* text = std::get_if<std::string>(&child->data)) {
            writeDataset(group, name, *child, text->c_str(), 1, typeOf(*text));
        } else if (const auto* bytes = std::get_if<Node::Bytes>(&child->data)) {
            writeDataset(group, name, *child, (*bytes)->data(), (*bytes)->size(),
                         h5::create_datatype<std::uint8_t>());
        } else if (const auto* numbers = std::get_if<std::vector<double>>(&child->data)) {
            writeNumbers(group, name, *child, *numbers);
        } else if (const auto* wholes = std::get_if<std::vector<int>>(&child->data)) {
            writeNumbers(group, name, *child, *wholes);
        } else {
            writeGroup(group.createGroup(name), *child);
        }
    }
}

/// In the file's own order. Asked to sort them, HDF5 1.14.5 crashes on a damaged group.
std::vector<std::string> namesIn(const h5::Group& group) {
    std::vector<std::string> names;
    const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(name);
        return 0;
    };
    check(H5Literate(group.getId(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &names));
    return names;
}

/// Reads no more than the file can hold, however its links and sizes are set.
class TreeReader {
public:
    explicit TreeReader(std::size_t fileBytes) : bytesLeft_(fileBytes) {}

    Node read(const h5::Group& group, int depth) {
        constexpr int kDeepest = 20;
        Node::require(depth < kDeepest);
        Node node = attributesOf(group);
        for (const std::string& name : namesIn(group)) {
            Node::require(group.getLinkType(name) == h5::LinkType::Hard);
            spend(name.size() + 16);
            const bool isGroup = group.getObjectType(name) == h5::ObjectType::Group;
            node.add(name, isGroup ? read(group.getGroup(name), depth + 1)
                                   : read(group.getDataSet(name)));
        }
        return node;
    }

private:
    void spend(std::size_t bytes) {
        Node::require(bytes <= bytesLeft_);
        bytesLeft_ -= bytes;
    }

    template <class Object>
    Node attributesOf(const Object& object) {
        Node node;
        for (const std::string& name : object.listAttributeNames()) {
            const h5::Attribute attribute = object.getAttribute(name);
            const h5::DataTypeClass kind = attribute.getDataType().getClass();
            Node::require(kind == h5::DataTypeClass::String || kind == h5::DataTypeClass::Integer);
            node.attributes[name] = kind == h5::DataTypeClass::String
                                        ? Node::Attribute(attribute.read<std::string>())
                                        : Node::Attribute(attribute.read<int>());
        }
        return node;
    }

    Node read(const h5::DataSet& dataset) {
        Node node = attributesOf(dataset);
        const h5::DataType type = dataset.getDataType();
        const std::size_t count = dataset.getElementCount();
        Node::require(dataset.getDimensions().size() <= 1 && count <= bytesLeft_ &&
                      H5Pget_external_count(dataset.getCreatePropertyList().getId()) == 0);
        spend(count * type.getSize());
        if (type.getClass() == h5::DataTypeClass::String) {
            node.data = dataset.read<std::string>();
        } else if (type.getClass() == h5::DataTypeClass::Float) {
            node.data = dataset.read<std::vector<double>>();
        } else if (type.getSize() > 1) {
            node.data = dataset.read<std::vector<int>>();
        } else {
            std::string bytes(count, '\0');
            if (count > 0) dataset.read_raw(bytes.data(), h5::create_datatype<std::uint8_t>());
            node.data = std::make_shared<const std::string>(std::move(bytes));
        }
        return node;
    }

    std::size_t bytesLeft_;
};

}  // namespace

std::string toHdf5(const Node& root) {
    const Hdf5Access access;
    std::string bytes;
    h5::FileAccessProps properties;
    properties.add(KeptIn{&bytes});
    writeGroup(openInMemory({}, properties).getGroup("/"), root);

    // It is closed now. Its memory grew in large steps, and its superblock says where it ends.
    constexpr std::size_t kEndOfFileField = 28;
    std::uint64_t size = 0;
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(&size, &bytes.at(kEndOfFileField), sizeof size);
    bytes.resize(size);
    return bytes;
}

bool isHdf5(std::string_view bytes) {
    return bytes.starts_with("\x89HDF\r\n\x1a\n");
}

std::optional<int> formatOf(std::string_view bytes, const std::string& formatName) {
    if (!isHdf5(bytes)) return std::nullopt;
    const Hdf5Access access;
    try {
        return openInMemory(bytes).getAttribute(formatName).read<int>();
    } catch (const h5::Exception&) {
        return std::nullopt;
    }
}

void requireFormat(int format, int newestFormat) {
    if (format <= newestFormat) return;
    throw InputError("This is format {}, from a newer Digestwin. Update to open it.", format);
}

Node fromHdf5(std::string_view bytes, const std::string& formatName, int newestFormat) {
    Node::require(isHdf5(bytes));
    const Hdf5Access access;
    try {
        const h5::File file = openInMemory(bytes);
        requireFormat(file.getAttribute(formatName).read<int>(), newestFormat);
        return TreeReader(bytes.size()).read(file.getGroup("/"), 0);
    } catch (const h5::Exception&) {
        Node::refuse();
    }
}

}  // namespace digestwin
