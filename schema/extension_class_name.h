// How a plan's `extension_classes` name a class. It is also how an attribute's `typeof` starts.
#pragma once

#include <string>
#include <string_view>

namespace zmeta {

struct ExtensionClassName {
  // From "Game.Tweens, Game". Anything after a second comma, such as a version, is dropped. The
  // assembly is empty if there is no comma.
  static ExtensionClassName Split(std::string_view text) {
    const size_t comma = text.find(',');
    const size_t start = text.find_first_not_of(", ", comma);
    const std::string_view rest = start == std::string_view::npos ? "" : text.substr(start);
    return {text.substr(0, comma), rest.substr(0, rest.find(','))};
  }

  std::string Join() const { return std::string(full_name).append(", ").append(assembly); }

  std::string_view full_name;
  std::string_view assembly;
};

}  // namespace zmeta
