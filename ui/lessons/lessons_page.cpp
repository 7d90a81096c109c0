#include "ui/lessons/lessons_page.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QPushButton>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTimer>

#include "core/files.h"
#include "core/qt_text.h"
#include "ui/document/document.h"
#include "ui/lessons/lesson_player.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/settings_dialog.h"

namespace digestwin {

LessonsPage::LessonsPage(const Document& document)
    : document_(document), message_(new Message("Lessons message")), player_(new LessonPlayer) {
    setObjectName("Lessons page");
    addWidget(makeCatalogue());
    addWidget(player_);
    connect(player_, &LessonPlayer::left, this, [this] { setCurrentIndex(0); });
    connect(player_, &LessonPlayer::reloadWanted, this, &LessonsPage::open);
    connect(player_, &LessonPlayer::twinWanted, this, &LessonsPage::twinWanted);
}

QWidget* LessonsPage::makeCatalogue() {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(16, 12, 16, 12);
    column->setSpacing(10);
    column->addWidget(makeLabel(tr("Lessons"), "heading"));
    auto* about = new Message("About the lessons");
    column->addWidget(about);
    about->showNote(tr("Each has a plant of its own, so your project stays as it is."));
    auto* cards = new QGridLayout;
    for (const std::string& path : lessonPaths()) {
        const int place = cards->count();
        cards->addWidget(makeCard(path, place + 1), place / 2, place % 2);
        cards->setColumnStretch(place % 2, 1);
    }
    column->addLayout(cards);
    column->addWidget(makeLabel(tr("For lecturers"), "section"));
    auto* tools = new QHBoxLayout;
    const auto offer = [&](const QString& name, auto action) {
        QPushButton* button = makeButton(name);
        connect(button, &QPushButton::clicked, this, action);
        tools->addWidget(button);
    };
    offer(tr("Open a lesson…"), &LessonsPage::askToOpen);
    offer(tr("Set an exercise…"), &LessonsPage::askForExercise);
    offer(tr("Presentation mode"), &LessonsPage::presentationWanted);
    tools->addStretch();
    column->addLayout(tools);
    column->addWidget(message_);
    column->addStretch();
    return page;
}

QWidget* LessonsPage::makeCard(const std::string& path, int number) {
    const Lesson lesson = loadLesson(path);
    const QString title = toQString(lesson.title);
    QPushButton* start = makeButton(tr("Start"), "primary");
    setName(*start, tr("Start %1").arg(title));
    connect(start, &QPushButton::clicked, this, [this, path] { open(path); });
    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* summary = new Message("Lesson summary");
    auto* layout = new QGridLayout(card);
    layout->setContentsMargins(12, 10, 12, 10);
    layout->addWidget(makeLabel(QString("%1. %2").arg(number).arg(title), "heading"), 0, 0);
    layout->addWidget(summary, 1, 0, Qt::AlignTop);
    layout->addWidget(start, 0, 1, 2, 1);
    layout->setColumnStretch(0, 1);
    summary->showNote(toQString(lesson.summary));
    return card;
}

void LessonsPage::open(const std::string& path) {
    reading_.start([path](const Job::Link&) { return loadLesson(path); },
                   [this](const std::shared_ptr<const Lesson>& lesson) {
                       message_->dismiss();
                       player_->open(lesson);
                       setCurrentWidget(player_);
                   },
                   [this](const QString& message) {
                       if (currentWidget() == player_) {
                           player_->showError(message);
                       } else {
                           message_->showError(message);
                       }
                   });
}

void LessonsPage::askToOpen() {
    digestwin::askToOpen(this, tr("Open a lesson"), {tr("Lesson (*.toml)")},
                         std::bind_front(&LessonsPage::open, this));
}

void LessonsPage::askForExercise() {
    setCurrentIndex(0);
    askForSettings(
        this, tr("Set an exercise"),
        tr("Hides a fault in the Twin page's scenario, %1. You get a key, and a noisy log "
           "to hand out, whose feed and temperature look normal.")
            .arg(toQString(document_.scenario().name)),
        tr("Make it…"), exerciseSettings_, [this](const ParameterSet& settings) {
            exerciseSettings_ = settings;
            makeExercise();
        });
}

void LessonsPage::makeExercise() {
    message_->showNote(tr("Making the exercise…"));
    making_.start(
        [scenario = document_.scenario(), settings = exerciseSettings_](const Job::Link& link) {
            return exerciseOf(scenario, settings, QRandomGenerator::global()->generate(),
                              {.stop = link.stop()});
        },
        std::bind_front(&LessonsPage::saveExercise, this),
        [this](const QString& message) { message_->showError(message); });
}

// The key comes first, so that there is never a hand-out without one.
void LessonsPage::saveExercise(const std::shared_ptr<const Exercise>& exercise) {
    const auto saveHandout = [this, exercise](const std::string& key, const std::string& path) {
        requireDistinct(path, key);
        if (const auto& feed = document_.scenario().recordedFeed) requireDistinct(path, feed->path);
        writeFile(path, exercise->handout);
        const bool together =
            QFileInfo(toQString(key)).absolutePath() == QFileInfo(toQString(path)).absolutePath();
        message_->showNote(
            tr("Hand out %1, and keep %2.").arg(toQString(path), toQString(key)) +
            (together ? tr(" Both are in one folder, so do not share the folder.") : QString()));
    };
    message_->dismiss();
    askToSave(this, tr("Save the key, for yourself"), {tr("Scenario (*.toml)")}, "exercise-key",
              [=, this](const std::string& key) {
                  writeFile(key, exercise->key);
                  // The second dialog opens once this one has closed.
                  QTimer::singleShot(0, this, [=, this] {
                      askToSave(this, tr("Save the log, for the students"),
                                {tr("CSV table (*.csv)")}, "plant-log",
                                std::bind_front(saveHandout, key));
                  });
              });
}

bool isLessonFile(const std::string& path) {
    constexpr qint64 kHead = 1 << 16;
    static const QRegularExpression kSteps(R"(^\s*\[\[\s*steps\s*\]\])",
                                           QRegularExpression::MultilineOption);
    QFile file(toQString(path));
    return file.open(QFile::ReadOnly) && QString::fromUtf8(file.read(kHead)).contains(kSteps);
}

}  // namespace digestwin
