#pragma once

#include <QTabWidget>

#include "studies/simulation.h"
#include "ui/document/document.h"

namespace digestwin {

class EpisodeTable;
class TextTable;

/// Below the plots: the warning rows, the schedule of events, and the COD balance.
class RunTables : public QTabWidget {
    Q_OBJECT

public:
    explicit RunTables(Document& document);

    void present(const SimulationResult& result);
    void setPlayhead(int day, bool playing);

Q_SIGNALS:
    void dayChosen(int day);

private:
    QWidget* makeSchedulePage();
    void showSchedule();

    Document& document_;
    EpisodeTable* warnings_;
    TextTable* events_;
    TextTable* balance_;
};

}  // namespace digestwin
