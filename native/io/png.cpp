#include "native/io/png.hpp"

#include <png.h>

#include <memory>

#include "shared/base/error.hpp"

namespace tw {

std::string encodePng(const Image& image) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  // Room for the worst case, of which little is ever touched.
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&header, bytes.get(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(header.message);
  }
  return {bytes.get(), size};
}

Image decodePng(std::string_view bytes, std::string_view source) {
  png_image header{.version = PNG_IMAGE_VERSION};
  const auto check = [&](int succeeded) {
    if (succeeded == 0)
      refuse(source, ": is cut off, or is not a PNG picture (", std::string(header.message), ')');
  };
  check(png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()));
  if (std::uint64_t{header.width} * header.height > 1 << 20) {
    png_image_free(&header);
    refuse(source, ": is larger than the limit of 1 megapixel");
  }
  header.format = PNG_FORMAT_RGBA;
  Image image = Image::filled(static_cast<int>(header.width), static_cast<int>(header.height), 0);
  check(png_image_finish_read(&header, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

}  // namespace tw
