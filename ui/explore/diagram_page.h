#pragma once

#include "ui/study/findings_page.h"

namespace digestwin {

/// A click in the diagram gives the twin that point, as one step of undo, and calls `loaded`.
FindingsPage* makeDiagramPage(Document& document, const std::function<void()>& loaded);

}  // namespace digestwin
