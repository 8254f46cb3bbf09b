// What GeoTIFF's and GDAL's tags say of a TIFF.
#ifndef SWARD_IO_IMAGES_GEOTIFF_H
#define SWARD_IO_IMAGES_GEOTIFF_H

#include "io/images/readers.h"

#include <tiffio.h>

// Fills the site of a stream that has its size, and finds which way its rows run.
bool sward_read_geotiff_site(TIFF *tiff, sward_image_stream *stream, sward_error *error);

// The value that stands for no data, or NaN.
double sward_read_geotiff_void(TIFF *tiff);

#endif
