// Decoding and normalising text, with the file cut into pieces of every size.
#include "host/support/text_normaliser.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

std::string utf16_bytes(std::u16string_view units, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : units) {
    const auto low = static_cast<char>(unit);
    const auto high = static_cast<char>(unit >> 8);
    bytes += little_endian ? std::string{low, high} : std::string{high, low};
  }
  return bytes;
}

void expect_normalised(std::string_view bytes, std::string_view expected) {
  EXPECT_EQ(normalise_text(bytes, "f"), expected);
  for (std::size_t piece = 1; piece < bytes.size(); ++piece) {
    TextNormaliser normaliser("f");
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += piece)
      normaliser.normalise(bytes.substr(at, piece), text);
    normaliser.normalise({}, text);
    EXPECT_EQ(text, expected) << "in pieces of " << piece;
  }
}

/// In both byte orders, each with and without a byte-order mark.
void expect_from_utf16(const std::u16string& units, std::string_view expected,
                       const std::string& last_bytes = "") {
  for (const bool little_endian : {true, false}) {
    for (const std::u16string& text : {units, u"\uFEFF" + units}) {
      expect_normalised(utf16_bytes(text, little_endian).append(last_bytes), expected);
    }
  }
}

TEST(Text, Utf16BecomesUtf8) {
  expect_from_utf16(u"a\u00E9\u265B\r\n1 3", "a\u00E9\u265B\n1 3");
  expect_from_utf16(u"# \U0001F451\U0001F600", "# \U0001F451\U0001F600");  // Surrogate pairs.
}

TEST(Text, AnUnpairedSurrogateIsReplacedAndNeverDropped) {
  for (const char16_t half : {u'\xD83D', u'\xDC51'}) {
    expect_from_utf16({u'1', half, u'3'}, "1\uFFFD3");
    expect_from_utf16({u'1', half, half}, "1\uFFFD\uFFFD");
    expect_from_utf16({u'1', half}, "1\uFFFD", "\n");
  }
}

TEST(Text, AnOddLastByteOfUtf16IsDropped) { expect_from_utf16(u"1 3", "1 3", "\n"); }

TEST(Text, OtherEncodingsAreCopiedUnchecked) {
  for (const char* bytes : {"", "7", "\xFF", "Caf\xE9 \x80\n1 3", "\u265B\U0001F451"})
    expect_normalised(bytes, bytes);
}

TEST(Text, LineEndsAndTypographyBecomePlain) {
  expect_normalised("\uFEFFa\r\nb\rc\u200B\u00A0\u202F\u2013\u2212\u2018\u2019\u201C\u201D\r\x1A",
                    "a\nb\nc  --''\"\"\n");
}

TEST(Text, AZeroCharacterIsRefused) {
  for (const std::string& bytes :
       {std::string("ab\0", 3), std::string(2, '\0'), utf16_bytes({u"a\0", 2}, true)}) {
    EXPECT_THAT(
        [&] { return normalise_text(bytes, "f"); },
        ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("'f' is not a text file")));
  }
}

}  // namespace
}  // namespace nqueens
