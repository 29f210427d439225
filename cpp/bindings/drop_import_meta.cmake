# Emscripten's loader names import.meta to find core.wasm, though it is always handed the bytes. A classic
# script has no import.meta, and other people's bundlers would go looking for that file.
file(READ ${LOADER} text)
string(REPLACE "import.meta.url" "undefined" text "${text}")
file(WRITE ${LOADER} "${text}")
