#pragma once

#include <QStackedWidget>

#include "studies/teaching/exercise.h"
#include "ui/job.h"

namespace digestwin {

class Document;
class LessonPlayer;
class Message;

/// The list of lessons with a lecturer's tools, or the lesson that is being played.
class LessonsPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit LessonsPage(const Document& document);

    /// Reads off the GUI thread. A file with a mistake gets a message, and changes nothing.
    void open(const std::string& path);

    void askToOpen();
    void askForExercise();

Q_SIGNALS:
    void twinWanted(const digestwin::Scenario& scenario);
    void presentationWanted();

private:
    QWidget* makeCatalogue();
    QWidget* makeCard(const std::string& path, int number);
    void makeExercise();
    void saveExercise(const std::shared_ptr<const Exercise>& exercise);

    const Document& document_;
    ParameterSet exerciseSettings_{exerciseParameters()};
    Message* message_;
    LessonPlayer* player_;
    Job reading_;
    Job making_;
};

/// Whether a TOML file is a lesson, and not a scenario.
bool isLessonFile(const std::string& path);

}  // namespace digestwin
