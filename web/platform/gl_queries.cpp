// Stand-ins for calls that cost too much in a browser.
//
// Dear ImGui's OpenGL backend reads the GL state before each frame, to put it back afterwards. In a
// browser each read waits for the GPU process. Nothing else here changes that state, apart from the
// bound texture, so the build sends the backend's reads to this file, which asks once.
#include <GLES3/gl3.h>

#include <algorithm>
#include <array>
#include <map>

extern "C" void rememberedGetIntegerv(GLenum name, GLint* values) {
  static std::map<GLenum, std::array<GLint, 4>> answers;
  const auto [answer, unasked] = answers.try_emplace(name);
  if (unasked || name == GL_TEXTURE_BINDING_2D) glGetIntegerv(name, answer->second.data());
  std::copy_n(answer->second.begin(), name == GL_VIEWPORT || name == GL_SCISSOR_BOX ? 4 : 1, values);
}

/// SDL only asks this for functions that it can do without. Emscripten's own would link every function of
/// WebGL.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void* eglGetProcAddress(const char* /*name*/) { return nullptr; }
