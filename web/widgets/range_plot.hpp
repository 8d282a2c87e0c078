#pragma once

#include "shared/score/expressive_range.hpp"
#include "web/widgets/theme.hpp"

namespace tw::ui {

/// A generator's levels as dots, over the corpus's as shaded squares. Returns the square clicked.
std::optional<int> rangePlot(std::string_view name, const ExpressiveRange& range,
                             const ExpressiveRange::Counts& corpus, const ExpressiveRange::Counts& levels,
                             std::optional<int> chosen);

}  // namespace tw::ui
