find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)
find_package(assimp REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(PNG_LIBRARY png REQUIRED)

trichord_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/models/reader/[^/]*$")
add_library(trichord_importers SHARED ${sources})
target_link_libraries(trichord_importers PUBLIC trichord_core
                      PRIVATE nlohmann_json::nlohmann_json FastFloat::fast_float ${CSV_LIBRARY} ${PNG_LIBRARY})

# Only this program links Assimp, so nothing else pays for loading it or falls with it.
trichord_sources(sources models/reader)
add_executable(trichord-model-reader ${sources} models/raw_model.cpp paths/file_finder.cpp text/encoding.cpp)
target_link_libraries(trichord-model-reader PRIVATE trichord_core assimp::assimp)
add_dependencies(trichord_importers trichord-model-reader)
