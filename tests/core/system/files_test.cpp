#include "core/system/files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <string>
#include <thread>

namespace solitaire::test {
namespace {

TEST(Files, WritingWaitsForANonBlockingPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe(ends.data()), 0);
  const FileDescriptor input(ends[0]);
  ASSERT_EQ(::fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);
  const std::string text(1 << 22, 'x');
  const std::jthread writer([&] { EXPECT_EQ(write_all(FileDescriptor(ends[1]).get(), text), 0); });
  std::size_t total = 0;
  std::array<char, 512> buffer{};
  for (ssize_t count = 0; (count = ::read(input.get(), buffer.data(), buffer.size())) > 0;)
    total += static_cast<std::size_t>(count);
  EXPECT_EQ(total, text.size());
}

}  // namespace
}  // namespace solitaire::test
