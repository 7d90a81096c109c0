#include "learn/tabpfn/checkpoint.h"

#include <QFile>

#include "core/random.h"
#include "support/edition.h"
#include "support/tabpfn_case.h"
#include "zipped.h"

namespace digestwin::testing {
namespace {

using namespace std::string_literals;

ZipParts partsOf(const std::string& version) {
    const std::string bytes = readFile(fixture("tabpfn/" + version + ".ckpt"));
    const std::optional<ZipArchive> archive = ZipArchive::open(bytes);
    ZipParts parts;
    const auto copy = [&](const std::string& name) {
        const auto entry = archive ? archive->read(version + "/" + name) : std::nullopt;
        if (entry) parts["a/" + name] = *entry;
        return entry.has_value();
    };
    copy("data.pkl");
    for (int key = 0; copy("data/" + std::to_string(key));) ++key;
    return parts;
}

QString refusalOf(const ZipParts& parts) {
    return errorOf([&] { readTabPfnWeights(zipped(parts)); });
}

QString refusalOfPickle(const std::string& pickle) {
    return refusalOf({{"a/data.pkl", pickle}});
}

/// With the first `text` of its pickle replaced.
QString refusalOfEdit(const std::string& version, const std::string& text, const std::string& by) {
    ZipParts parts = partsOf(version);
    std::string& pickle = parts["a/data.pkl"];
    pickle.replace(pickle.find(text), text.size(), by);
    return refusalOf(parts);
}

std::string pickled(std::initializer_list<std::int32_t> numbers) {
    std::string pickle;
    for (const std::int32_t& number : numbers)
        pickle += "J" + std::string(reinterpret_cast<const char*>(&number), sizeof number);
    return pickle;
}

/// A view of the numbers 0 to 5.
std::vector<float> viewed(std::int32_t offset, std::initializer_list<std::int32_t> shape,
                          std::initializer_list<std::int32_t> strides) {
    const std::array<float, 6> numbers{0, 1, 2, 3, 4, 5};
    const std::string file = zipped(
        {{"a/data/0", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof numbers)},
         {"a/data.pkl",
          "ctorch._utils\n_rebuild_tensor_v2\n((Nctorch\nFloatStorage\nX\1\0\0\0000tQ"s +
              pickled({offset}) + "(" + pickled(shape) + "t(" + pickled(strides) + "ttR."}});
    TorchArchive checkpoint(file);
    return checkpoint.read(checkpoint.root()).values;
}

void mutate(std::string& bytes, RandomStream& random) {
    const auto below = [&](std::size_t count) {
        return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
    };
    const std::size_t at = below(bytes.size());
    switch (below(4)) {
    case 0: bytes[at] = static_cast<char>(below(256)); break;
    case 1: bytes[at] = static_cast<char>(bytes[at] ^ (1 << below(8))); break;
    case 2: bytes.erase(at, 1 + below(8)); break;
    default: bytes.insert(at, bytes.substr(below(bytes.size()), 1 + below(8)));
    }
}

}  // namespace

class CheckpointTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tensorsAreViewsOfTheirStorage() {
        QCOMPARE(viewed(0, {3, 2}, {1, 3}), (std::vector<float>{0, 3, 1, 4, 2, 5}));
        QCOMPARE(viewed(3, {2, 1, 2}, {0, 9, 2}), (std::vector<float>{3, 5, 3, 5}));
        VERIFY_REFUSED(viewed(1, {3, 2}, {1, 3}), "damaged");
        VERIFY_REFUSED(viewed(-1, {2}, {1}), "damaged");
        VERIFY_REFUSED(viewed(0, {2}, {-1}), "damaged");
        VERIFY_REFUSED(viewed(0, {2, 0}, {1, 1}), "damaged");
        VERIFY_REFUSED(viewed(0, {2, 2}, {1}), "damaged");
        VERIFY_REFUSED(viewed(0, {9, 9, 9}, {INT32_MAX, INT32_MAX, INT32_MAX}), "damaged");
        VERIFY_REFUSED(viewed(0, {8192, INT32_MAX, INT32_MAX}, {0, 0, 0}), "over 256 MiB");
    }

    void codeIsRefusedAndNotRun() {
        const Scratch scratch;
        const std::string command = "touch " + scratch.path("ran");
        const std::string text =
            "X" + pickled({static_cast<int>(command.size())}).substr(1) + command;
        VERIFY_CONTAINS(refusalOfPickle("\x80\2cos\nsystem\n" + text + "\x85R."),
                        "Python's 'os.system', which weights do not need");
        VERIFY_CONTAINS(refusalOfPickle("ctorch\nload\n" + text + "\x85R."), "'torch.load'");
        VERIFY_CONTAINS(refusalOfPickle("(" + text + "ios\nsystem\n."), "instruction 0x69");
        VERIFY_CONTAINS(refusalOfPickle("X\2\0\0\0osX\6\0\0\0system\x93."s), "instruction 0x93");
        VERIFY_CONTAINS(refusalOfPickle("c\x1b[2J\nx\n."), "Python's '.[2J.x'");
        QVERIFY(!QFile::exists(toQString(scratch.path("ran"))));
    }

    void sizeAndDepthAreBounded() {
        const QString other = "not a checkpoint of TabPFN";
        VERIFY_CONTAINS(refusalOfPickle("N" + std::string(150'000, '\x85') + "."), other);
        VERIFY_CONTAINS(refusalOfPickle("]q\1h\1a."), other);  // A list that holds itself.
        VERIFY_CONTAINS(refusalOfPickle(std::string(300'000, ']') + "."), "far more values");
        for (const std::string& pickle : {""s, "."s, "X\xff\xff\xff\xff."s, "h\1."s, "t."s, "cos"s,
                                          "}(Nu."s, "NN(\x86t."s, "N)R."s})
            VERIFY_CONTAINS(refusalOfPickle(pickle), "damaged");

        // An archive that says that it unpacks to 1 GiB, in both its records of the entry.
        std::string bomb = zipped({{"a/data.pkl", std::string(1000, 'N')}});
        bomb[22 + 3] = bomb[bomb.find("PK\1\2") + 24 + 3] = 0x40;
        VERIFY_REFUSED(readTabPfnWeights(bomb), "over 256 MiB");

        const Scratch scratch;
        QVERIFY(QFile::resize(toQString(scratch.write("large.ckpt", "PK")), 300 << 20));
        VERIFY_REFUSED(readWeightsFile(scratch.path("large.ckpt")), "has 300 MiB");
    }

    void otherNetworksAreNamed() {
        QCOMPARE(refusalOf(partsOf("v2")), "no error");
        VERIFY_CONTAINS(refusalOfEdit("v2.5", "base", "v3.5"), "of the architecture 'v3.5'");
        VERIFY_CONTAINS(refusalOfEdit("v2", "standard.2.bias", "standard.3.bias"),
                        "lacks the tensor 'decoder_dict.standard.2.bias'");
        VERIFY_CONTAINS(refusalOfEdit("v2", "criterion.losses", "layernorm.losses"),
                        "has a tensor that TabPFN v2 and v2.5 lack: 'layernorm");
        VERIFY_CONTAINS(refusalOfEdit("v2", "K\x10K\4\x86", "K\x0fK\4\x86"),
                        "The shape of 'encoder.5.layer.weight'");
        VERIFY_CONTAINS(refusalOfEdit("v2", "FloatStorage", "HalfStorage"), "single precision");

        ZipParts parts = partsOf("v2");
        std::string& pickle = parts["a/data.pkl"];
        pickle[pickle.find("K\0"s, pickle.find("max_num_classes")) + 1] = 10;
        VERIFY_CONTAINS(refusalOf(parts), "It is a classifier");
    }

    void damagedNumbersAreRefused() {
        ZipParts parts = partsOf("v2");
        parts["a/data/0"].replace(0, 4, "\0\0\xc0\x7f"s);
        VERIFY_CONTAINS(refusalOf(parts), "not numbers");
        parts["a/data/0"].pop_back();
        VERIFY_CONTAINS(refusalOf(parts), "damaged");

        std::string file = readFile(fixture("tabpfn/v2.ckpt"));
        file[file.find(parts["a/data/3"]) + 5] ^= 1;
        VERIFY_REFUSED(readTabPfnWeights(file), "damaged");
    }

    /// Anything but an InputError ends the test.
    void whatSurvivesAMutationCanBeRun() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        const TabPfnCase data(fixture("tabpfn/v2.json"));
        RandomStream random(1, "mutations");
        int run = 0;
        int refused = 0;
        for (const std::string version : {"v2", "v2.5"}) {
            const ZipParts parts = partsOf(version);
            const std::string whole = readFile(fixture("tabpfn/" + version + ".ckpt"));
            for (int trial = 0; trial < 600; ++trial) {
                // The archive's checksums would hide most changes to the pickle.
                std::string file = whole;
                if (trial % 3 == 0) {
                    mutate(file, random);
                } else {
                    ZipParts changed = parts;
                    mutate(changed["a/data.pkl"], random);
                    file = zipped(changed);
                }
                double answer = 0;
                const QString refusal = errorOf([&] {
                    TabPfn model(std::make_shared<TabPfnWeights>(readTabPfnWeights(file)));
                    model.fit(data.samples().slice(0, 12), {});
                    answer = model.predict(data.queryRows()).front();
                });
                QVERIFY(std::isfinite(answer));
                ++(refusal == "no error" ? run : refused);
            }
        }
        QVERIFY(run > 50 && refused > 600);
    }
};

DIGESTWIN_TEST(CheckpointTest)

}  // namespace digestwin::testing

#include "checkpoint_test.moc"
