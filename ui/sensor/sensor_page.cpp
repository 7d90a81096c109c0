#include "ui/sensor/sensor_page.h"

#include "data/catalogue.h"
#include "studies/sensor/soft_sensor.h"
#include "ui/sensor/use_page.h"
#include "ui/study/log_choice.h"

namespace digestwin {

SensorPage::SensorPage(Document& document, SensorForm* form)
    : FindingsPage(
          document, form,
          {.run = tr("Train"),
           .invitation = tr("Estimate VFA between laboratory samples, from your plant's log or, "
                            "until you open one, from a synthetic example."),
           .first = tr("Train a sensor"),
           .message = "Sensor message"},
          [this] { return request(); }),
      form_(form) {
    setObjectName("Soft sensor page");
    view().addPage(tr("Use"), [](const SharedFindings& findings) { return new UsePage(findings); });
    connect(form, &SensorForm::changed, this, &SensorPage::formChanged);
    connect(&form->logChoice(), &LogChoice::logWanted, this, &SensorPage::logWanted);
}

Study SensorPage::request() {
    if (document().project().logs.empty()) {
        const CatalogueEntry& example = catalogueEntry("example-reactors");
        document().addLog(std::make_shared<const InputFile>(
            finishImport(beginImport(DatasetCache().find(example), example.mapping))));
    }
    return softSensorStudy(form_->options());
}

}  // namespace digestwin
