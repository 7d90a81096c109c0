#pragma once

#include <QTextBrowser>

namespace digestwin {

/// Shows a page of the manual, with its images and formulae, and follows its links. Only one that
/// leaves the manual opens in a browser.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    explicit ManualView(const QString& name);

    [[nodiscard]] const QString& path() const { return path_; }

    void open(const QString& path, const QString& anchor = {});
    void goBack();

    /// Marks them wherever they are, on this page and on later ones.
    void markWords(const QStringList& words);

    QVariant loadResource(int type, const QUrl& name) override;

Q_SIGNALS:
    void opened(const QString& path, const QString& anchor, bool canGoBack);

protected:
    void changeEvent(QEvent* event) override;

private:
    void typeset();
    void dress();

    QString path_;
    QStringList words_;
    std::vector<std::pair<QString, int>> visited_;  ///< With the position of the scroll bar.
};

}  // namespace digestwin
