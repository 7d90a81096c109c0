#pragma once

#include <QWidget>

#include "ui/document/document.h"

class QPushButton;

namespace digestwin {

class EditTable;
class Message;
class Timeline;

/// The scenario's events, on a timeline and in a table. Either edits them.
class ScheduleView : public QWidget {
    Q_OBJECT

public:
    explicit ScheduleView(Document& document);

    /// New events start there, unless that is the end of the run.
    void setDay(int day) { day_ = day; }

private:
    void add(Event::Kind kind);
    void editCell(int row, int column, const QString& text);

    /// Either may be null.
    void replace(const Event* before, const Event* after, bool continues = false);
    void refresh();

    Document& document_;
    Timeline* timeline_;
    EditTable* table_;
    QPushButton* remove_;
    Message* error_;
    std::vector<Event> shown_;
    int day_ = 0;
};

}  // namespace digestwin
