#include "shared/base/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/base/error.hpp"

namespace tw {
namespace {

constexpr int kMaxJsonParts = 2'000'000;  // each takes far more memory than its text

/// Builds a document within the limits. The library's own way to watch a parse, a callback, takes time that
/// grows with the square of a list's objects.
class Builder : public Json::json_sax_t {
 public:
  Builder(std::string_view written, Json& document, const Field& root)
      : text_(written), next_(&document), root_(root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*written*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }  // JSON text has none
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool start_object(std::size_t /*size*/) override {
    if (++objects_ > kMaxJsonObjects)
      root_.refuse("has more objects than the limit of ", grouped(kMaxJsonObjects));
    return open(Json::object());
  }

  bool key(string_t& name) override {
    count();
    Json& object = *open_.back();
    const std::size_t before = object.size();
    if (before == kMaxJsonKeys) root_.refuse("has an object with more than ", kMaxJsonKeys, " keys");
    next_ = &object[name];
    if (object.size() == before) root_.refuse("the key ", Json(name).dump(), " is given twice in one object");
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view message = error.what();
    const std::string_view read = text_.substr(0, position);
    const bool spareComma = (read.ends_with('}') || read.ends_with(']')) &&
                            trimmed(read.substr(0, read.size() - 1)).ends_with(',');
    root_.refuse(message.substr(message.find("] ") + 2, 200),
                 spareComma ? "; remove the comma after the last item" : "");
  }

 private:
  void count() {
    if (++parts_ > kMaxJsonParts)
      root_.refuse("has more keys, values and brackets than the limit of ", grouped(kMaxJsonParts));
  }

  bool add(Json value) {
    count();
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    return true;
  }

  bool open(Json container) {
    if (std::ssize(open_) > kMaxJsonDepth) root_.refuse("is nested deeper than the limit of ", kMaxJsonDepth);
    add(std::move(container));
    open_.push_back(next_);
    return true;
  }

  bool close() {
    count();
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  Json* next_;  // where a value goes, unless it is an item of a list
  const Field& root_;
  std::vector<Json*> open_;
  int objects_ = 0;
  int parts_ = 0;
};

}  // namespace

std::string_view withoutFence(std::string_view document) {
  constexpr std::string_view kFence = "```";
  const std::string_view content = trimmed(document);
  const std::size_t begin = content.find('\n');
  if (!content.starts_with(kFence) || begin == std::string_view::npos) return document;
  return content.substr(begin, content.size() - begin - (content.ends_with(kFence) ? kFence.size() : 0));
}

std::string jsonString(std::string_view content) {
  return Json(content).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Field Field::parse(std::string_view document, std::string_view source) {
  Field root;
  root.source_ = source;
  if (isUtf16(document)) root.refuse("is UTF-16 text; save it as UTF-8");
  document = withoutFence(document);
  if (trimmed(document).empty()) root.refuse("is empty");
  const auto value = std::make_shared<Json>();
  Builder builder(document, *value, root);
  Json::sax_parse(document, &builder, Json::input_format_t::json, true, true);
  root.value_ = value;
  return root;
}

Field Field::parse(std::string_view document, std::string_view source, std::string_view kind, int version) {
  Field root = parse(document, source);
  if (const auto format = root["format"].string(); format != text("tilewright-", kind)) {
    root["format"].refuse("is '", format, "', but 'tilewright-", kind, "' is needed here");
  }
  if (const int found = root["version"].integer(1, INT32_MAX); found > version) {
    root.refuse("is ", kind, " format version ", found, ", but this Tilewright reads up to version ", version,
                "; upgrade Tilewright");
  }
  return root;
}

Field Field::child(const Json& value, std::string_view step) const {
  Field field;
  field.value_ = std::shared_ptr<const Json>(value_, &value);
  field.source_ = source_;
  field.path_ = text(path_, path_.empty() || step.starts_with('[') ? "" : ".", step);
  return field;
}

void Field::fail(std::string_view cause) const {
  tw::refuse(source_, ": ", path_, path_.empty() ? "" : ": ", cause);
}

void Field::expectObject() const {
  if (!value_->is_object()) refuse("must be an object, in { }");
}

std::optional<Field> Field::find(std::string_view key) const {
  expectObject();
  const auto found = value_->find(key);
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return child(*found, key);
}

Field Field::operator[](std::string_view key) const {
  auto found = find(key);
  if (!found) refuse("the key '", key, "' is missing");
  return *std::move(found);
}

void Field::allowOnly(std::string_view known) const {
  for (const auto& [key, value] : members()) {
    if (text(' ', known, ' ').find(text(' ', key, ' ')) == std::string::npos) {
      refuse("unknown key '", key, "'", suggestion(key, known));
    }
  }
}

std::vector<Field> Field::items(std::size_t least, std::size_t most) const {
  if (!value_->is_array()) refuse("must be a list, in [ ]");
  if (value_->size() < least) refuse("needs at least ", least, " items, but has ", value_->size());
  if (value_->size() > most) refuse("takes at most ", most, " items, but has ", value_->size());
  std::vector<Field> all;
  for (const Json& item : *value_) all.push_back(child(item, text('[', all.size(), ']')));
  return all;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  expectObject();
  std::vector<std::pair<std::string, Field>> all;
  for (const auto& [key, value] : value_->items()) all.emplace_back(key, child(value, key));
  return all;
}

std::string Field::string() const {
  if (!value_->is_string()) refuse("must be text, in quotes");
  return value_->get<std::string>();
}

std::string Field::symbols() const {
  std::string written = string();
  if (std::ranges::any_of(written, [](unsigned char byte) { return byte > 0x7f; }))
    refuse("is '", written, "', but a symbol is one ASCII character");
  return written;
}

std::vector<std::string> Field::strings() const {
  std::vector<std::string> all;
  for (const Field& item : items()) all.push_back(item.string());
  return all;
}

int Field::choice(std::initializer_list<std::string_view> options) const {
  const auto* found = std::ranges::find(options, string());
  if (found == options.end())
    refuse("is '", string(), "', but must be one of: ", join(options, ", "),
           suggestion(string(), join(options, " ")));
  return static_cast<int>(found - options.begin());
}

int Field::integer(int least, int most) const {
  const double value = value_->is_number() ? value_->get<double>() : std::nan("");
  if (value != std::floor(value) || value < least || value > most) {
    refuse("must be a whole number from ", least, " to ", most);
  }
  return static_cast<int>(value);
}

double Field::number(double least, double most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most) {
    refuse("must be a number from ", fixed(least, 0), " to ", fixed(most, 0));
  }
  return value_->get<double>();
}

bool Field::flag(std::string_view key) const {
  const auto member = find(key);
  if (!member) return false;
  if (!member->json().is_boolean()) member->refuse("must be true or false");
  return member->json().get<bool>();
}

}  // namespace tw
