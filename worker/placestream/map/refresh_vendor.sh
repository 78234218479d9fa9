#!/usr/bin/env bash
# Remakes page/vendor/ from npm and from Natural Earth's 1:10m shapefiles. Needs Node.js 26.
# Usage: refresh_vendor.sh DIR, where DIR holds cultural/ and physical/, as in conda-forge's cartopy_offlinedata.
set -euo pipefail

earth=$(realpath "${1:?name the folder of Natural Earth shapefiles}")
vendor=$(realpath "$(dirname "$0")/page/vendor")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --silent --ignore-scripts --prefix . leaflet@1.9.4 topojson-client@3.1.0 mapshaper@0.8.14 esbuild@0.28.2
PATH=$work/node_modules/.bin:$PATH

bundle() { esbuild --bundle --minify --format=esm --log-level=warning --outfile="$vendor/$1"; }
echo 'export * from "leaflet/dist/leaflet-src.esm.js"' | bundle leaflet.js
echo 'export {feature, merge, mesh} from "topojson-client"' | bundle topojson.js
esbuild --minify --loader=css --log-level=warning <node_modules/leaflet/dist/leaflet.css >"$vendor/leaflet.css"
cp node_modules/leaflet/LICENSE "$vendor/leaflet.LICENSE"
cp node_modules/topojson-client/LICENSE "$vendor/topojson.LICENSE"

# Land is drawn from first-level divisions, which also give the borders and the outlines of countries and states.
# Simplifying each piece by itself keeps the barrier islands, which is where hurricanes land.
mapshaper -quiet -i "$earth/cultural/ne_10m_admin_1_states_provinces_lakes.shp" name=states \
    -each 'country=iso_a2, sovereign=adm0_a3, geonames_id=gn_id' -explode -simplify dp interval=800 keep-shapes \
    -dissolve adm1_code copy-fields=country,sovereign,geonames_id multipart -filter-fields country,sovereign,geonames_id \
    -o land.json format=topojson quantization=100000
mapshaper -quiet \
    -i "$earth/cultural/ne_10m_urban_areas.shp" name=towns -filter 'area_sqkm > 120' -simplify interval=1500 \
    -i "$earth/physical/ne_10m_lakes.shp" name=lakes -simplify interval=1500 \
    -i "$earth/physical/ne_10m_rivers_lake_centerlines.shp" name=rivers -simplify interval=2000 \
    -i "$earth/cultural/ne_10m_roads.shp" name=roads \
    -filter '!/Ferry/.test(type) && (scalerank <= 6 || /Major|Beltway/.test(type))' -dissolve -simplify interval=1500 \
    -o detail.json target='*' format=topojson quantization=100000 drop-table
for name in land detail; do gzip -9n <$name.json >"$vendor/$name.json.gz"; done
