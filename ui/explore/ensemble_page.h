#pragma once

#include "studies/explore/ensemble_options.h"
#include "ui/study/findings_page.h"

namespace digestwin {

FindingsPage* makeEnsemblePage(Document& document, Design design);

}  // namespace digestwin
