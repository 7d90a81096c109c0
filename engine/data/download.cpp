#include "data/download.h"

#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>

#include "core/error.h"
#include "core/qt_text.h"

namespace digestwin {

std::string download(const std::string& address, std::size_t mostBytes, const Monitor& monitor) {
    QNetworkAccessManager network;
    network.setTransferTimeout();
    const std::unique_ptr<QNetworkReply> reply(
        network.get(QNetworkRequest(QUrl(toQString(address)))));
    QEventLoop waiting;
    QTimer poll;
    QObject::connect(reply.get(), &QNetworkReply::finished, &waiting, &QEventLoop::quit);
    QObject::connect(&poll, &QTimer::timeout, &waiting, &QEventLoop::quit);
    poll.start(100);
    const auto most = static_cast<qint64>(mostBytes);
    while (!reply->isFinished() && reply->bytesAvailable() <= most) {
        const qint64 stated = reply->header(QNetworkRequest::ContentLengthHeader).toLongLong();
        monitor.report("Downloading", static_cast<double>(reply->bytesAvailable()) /
                                          static_cast<double>(stated > 0 ? stated : most));
        waiting.exec();
    }
    if (reply->error() != QNetworkReply::NoError) {
        throw InputError(
            "Cannot download {}: {}. You can get the file another way, and give it as a local "
            "copy.",
            address, reply->errorString().toStdString());
    }
    return reply->readAll().toStdString();
}

}  // namespace digestwin
