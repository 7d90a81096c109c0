#pragma once

#include <QWidget>

#include "ui/data/words.h"

class QComboBox;
class QFormLayout;

namespace digestwin {

class EditTable;

/// The parts of a mapping that are not about one column: how the file is read, and the plant.
class MappingForm : public QWidget {
    Q_OBJECT

public:
    explicit MappingForm(MappingEdit edit);

    void present(const Mapping& mapping, const std::vector<std::string>& sheets);

private:
    /// A row whose control shows `get(mapping)` and sets it.
    template <class Get>
    void addChoice(const QString& name, const QStringList& items, Get get);
    template <class Get>
    void addField(const QString& name, const QString& placeholder, Get get);
    void addReactors();

    MappingEdit edit_;
    QFormLayout* form_;
    QComboBox* sheet_;
    EditTable* reactors_;
    std::vector<std::function<void(Mapping&)>> showers_;
};

}  // namespace digestwin
