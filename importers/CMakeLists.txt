find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)

trichord_sources(sources .)
add_library(trichord_importers SHARED ${sources})
target_link_libraries(trichord_importers PUBLIC trichord_core
                      PRIVATE nlohmann_json::nlohmann_json FastFloat::fast_float)
