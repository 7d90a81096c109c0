#pragma once

#include "ui/data/words.h"
#include "ui/widgets/edit_table.h"

namespace digestwin {

/// The preview: each column's first cells, with its role, unit and owner to confirm.
class ColumnTable : public EditTable {
public:
    explicit ColumnTable(MappingEdit edit);

    /// `raw`, if there is one, gives the first cells.
    void present(const Mapping& mapping, const RawTable* raw);

private:
    MappingEdit edit_;
};

}  // namespace digestwin
