#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <string>

#include <QTemporaryDir>
#include <QTest>

#include "core/qt_text.h"
#include "studies/input_file.h"

class QTcpServer;

namespace digestwin::testing {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* sourceFile, TestFactory factory) noexcept;

/// Runs the test whose file is named by the first argument. The others go to Qt Test.
int runRegisteredTest(QStringList arguments);

/// The message of the InputError that `action` throws, or "no error".
QString errorOf(const std::function<void()>& action);

/// Tests run from the root of the checkout.
std::string fixture(const std::string& name);

/// The Muscatine log, or empty if this machine does not have it.
std::string muscatineLog();

inline constexpr const char* kNoPublicData = "The public data are not here: see datasets/README.md";

/// Reads the bytes as a file would be read. `adjust` may change the completed mapping.
InputFile logOf(const std::string& bytes, const std::function<void(Mapping&)>& adjust = {},
                const Mapping& given = {});

/// The rows alone, as in "1,2.5 | 2,3".
QString rowsOf(Table table);

/// A file of the public data, or empty if this machine does not have it.
std::string publicData(const std::string& name);

/// A folder that lasts as long as the object.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const;

    /// Returns the path.
    std::string write(const std::string& name, std::string_view contents) const;

private:
    QTemporaryDir folder_;
};

/// A web server on the loopback address, which answers each request with `bodyFor(request)`.
class Loopback {
public:
    explicit Loopback(const std::function<std::string(const QByteArray& request)>& bodyFor);
    ~Loopback();

    [[nodiscard]] std::string address() const;

private:
    std::unique_ptr<QTcpServer> server_;
};

/// A seeded, synthetic log in CSV from 2021-01-04, whose Biogas follows its Feed, the weekday and a
/// drift. `edit` may change a day's gas and feed; a day whose gas it sets to NaN is left blank.
std::string syntheticLog(int days,
                         const std::function<void(int day, double& gas, double& feed)>& edit = {});

}  // namespace digestwin::testing

#define DIGESTWIN_TEST(Class)                                                                 \
    [[maybe_unused]] static const bool kRegistered##Class = digestwin::testing::registerTest( \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

#define VERIFY_NEAR(actual, expected, tolerance)        \
    QVERIFY2(                                           \
        std::abs((actual) - (expected)) <= (tolerance), \
        qPrintable(QString("%1 is not %2").arg(actual, 0, 'g', 12).arg(expected, 0, 'g', 12)))

#define VERIFY_CONTAINS(text, part)                                        \
    do {                                                                   \
        const QString searched = (text);                                   \
        QVERIFY2(searched.contains(part), qPrintable(searched.left(600))); \
    } while (false)

#define VERIFY_REFUSED(statement, part) \
    VERIFY_CONTAINS(digestwin::testing::errorOf([&] { statement; }), part)
