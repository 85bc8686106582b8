set(mixer mixer/effects.c mixer/mixer.c mixer/speech.c mixer/synth.c)
set(sources ${mixer}
  audio.c built_in.c bus.c cue.c cue_json.c listener.c patch.c sound.c sound_header.c stream.c voice.c)
set(talk talk/hearing.c talk/jitter.c talk/speaking.c talk/talk.c)

if(NOT EMSCRIPTEN)
  dio_module(audio SOURCES ${sources} desktop/decode.c desktop/device.c USES asset LIBRARIES dep::sdl dep::stb)
  dio_module(talk SOURCES ${talk} desktop/codec.c desktop/microphone.c USES audio LIBRARIES dep::opus dep::sdl)
  return()
endif()

dio_module(audio SOURCES ${sources} web/decode.c web/device.c USES asset)
dio_js_library(audio web/library.js)

dio_module(talk SOURCES ${talk} web/codec.c web/microphone.c USES audio)
dio_js_library(talk web/talk.library.js)
set(files ${PROJECT_SOURCE_DIR}/web/src/talk.js ${PROJECT_SOURCE_DIR}/web/src/talk-worklet.js)
set_property(TARGET dio_talk APPEND PROPERTY INTERFACE_LINK_DEPENDS ${files})
set_property(TARGET dio_talk PROPERTY DIO_WEB_FILES ${files})

# The mixer alone, for the AudioWorklet.
add_executable(dio_mixer ${mixer} web/worklet.c)
dio_configure(dio_mixer)
target_include_directories(dio_mixer PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(dio_mixer PRIVATE dep::system)
target_link_options(dio_mixer PRIVATE -O2 -msimd128 --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4194304 -sTOTAL_STACK=65536 -sEXPORTED_FUNCTIONS=_calloc,_malloc,_free)
set_target_properties(dio_mixer PROPERTIES
  OUTPUT_NAME mixer SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(dio_audio dio_mixer)

# What dio_web_extras puts beside a program that calls for sound.
set(files ${PROJECT_SOURCE_DIR}/web/src/audio.js ${PROJECT_SOURCE_DIR}/web/src/audio-worklet.js
  ${CMAKE_CURRENT_BINARY_DIR}/mixer.wasm)
set_property(TARGET dio_audio APPEND PROPERTY INTERFACE_LINK_DEPENDS ${files})
set_property(TARGET dio_audio PROPERTY DIO_WEB_FILES ${files})
