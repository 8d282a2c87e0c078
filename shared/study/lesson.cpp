#include "shared/study/lesson.hpp"

#include <nlohmann/json.hpp>

namespace tw {

Lesson parseLesson(std::string_view document, std::string_view source) {
  const Field root = Field::parse(document, source, "lesson", 1);
  root.allowOnly("format version title summary steps");
  Lesson lesson{root["title"].string(), root["summary"].string()};
  for (const Field& step : root["steps"].items(1, 200)) {
    step.allowOnly("say show point");
    const std::string words = step["say"].string();
    const std::string shown = step["show"].string();
    const auto fragment = shown.find('#');
    try {
      lesson.steps.push_back(
          {words, fragment == std::string::npos ? parseSettings(shown) : parseLink(shown.substr(fragment))});
    } catch (const InputError& error) {
      step["show"].refuse(error.what());
    }
    if (const auto point = step.find("point"))
      lesson.steps.back().subjects =
          point->json().is_array() ? point->strings() : std::vector{point->string()};
  }
  return lesson;
}

}  // namespace tw
