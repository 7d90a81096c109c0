#pragma once

#include <QTimer>

#include "ui/explore/plant_form.h"
#include "ui/study/findings_page.h"

namespace digestwin {

class FollowedLog;

/// Makes the twin that of a plant: replay its log, calibrate, apply, and catch up. A button beside
/// each result takes the next of those steps.
class PlantPage : public FindingsPage {
    Q_OBJECT

public:
    explicit PlantPage(Document& document) : PlantPage(document, new PlantForm(document)) {}

Q_SIGNALS:
    void logWanted();

private:
    PlantPage(Document& document, PlantForm* form);

    /// The study of the result that is shown, or empty.
    [[nodiscard]] std::string shown() const;
    [[nodiscard]] bool awaitsApplying() const;
    void offerNextStep();
    void takeNextStep();

    void poll();
    void takeGrown(const std::shared_ptr<const InputFile>& grown);

    /// Of the runs that following has made, the project keeps the last.
    void dropEarlierFollowedRun();

    PlantForm* form_;
    QPushButton* next_;
    Message* followNote_;
    bool applying_ = false;

    QTimer timer_;
    std::shared_ptr<const InputFile> watched_;
    std::shared_ptr<FollowedLog> followed_;
    bool runIsFollowed_ = false;
    std::shared_ptr<const Node> followedRun_;
    Job reader_;
};

}  // namespace digestwin
