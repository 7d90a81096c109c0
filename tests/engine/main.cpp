#include <QCoreApplication>

#include "support/support.h"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return digestwin::testing::runRegisteredTest(QCoreApplication::arguments());
}
