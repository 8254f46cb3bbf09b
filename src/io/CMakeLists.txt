include(${PROJECT_SOURCE_DIR}/cmake/file-formats.cmake)
sward_find_file_formats(REQUIRED)
add_library(sward-io
    file_names.c system.c write_file.c
    images/convert.c images/exr.c images/geotiff.c images/image.c images/picture.c images/png.c
    images/raw.c images/tiff.c
    lists/cells.c lists/export.c lists/glb.c lists/headings.c lists/instances.c lists/placing.c
    lists/plant_list.c lists/poses.c lists/sheet.c lists/sizing.c lists/survey.c lists/text_file.c
    models/file_set.c models/fitting.c models/gltf.c models/gltf_buffers.c models/import.c
    models/materials.c models/model_file.c models/parts.c
    places/ground.c places/projection.c
    scene/events.c scene/json.c scene/json_assets.c scene/loose_trees.c scene/owned.c
    scene/playback.c scene/scene_file.c scene/scene_trees.c scene/schema.c scene/schema_events.c
    scene/schema_lists.c scene/schema_plants.c scene/schema_trees.c scene/species_names.c
    world_file/bake.c world_file/bake_plan.c world_file/database.c
    world_file/description.c world_file/replace.c world_file/scar_rows.c
    world_file/tree_rows.c world_file/world_file.c)
add_library(sward::io ALIAS sward-io)
target_include_directories(sward-io PRIVATE ..)
target_include_directories(sward-io SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(sward-io PUBLIC sward PRIVATE sward::file-formats)
