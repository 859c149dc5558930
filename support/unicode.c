/* UTF-8 encoding and lenient decoding. */
#include "support/unicode.h"

void unicode_add_utf8(Text *text, uint32_t code)
{
    static const unsigned char leads[] = {0, 0x00, 0xC0, 0xE0, 0xF0};
    int length = 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4];
    for (int i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = 0x80 | (code & 0x3F);
    bytes[0] = (unsigned char)(leads[length] | code);
    text_add_bytes(text, bytes, (size_t)length);
}

int unicode_read_utf8(const char *bytes, uint32_t *code)
{
    uint32_t lead = (unsigned char)bytes[0];
    *code = lead;
    if (lead < 0xC2 || lead > 0xF4)
        return 1;
    int length = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t value = lead & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 1;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    *code = value;
    return length;
}
