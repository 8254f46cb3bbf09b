# Draws and times the scene that godot_scene.c wrote, and leaves what godot.c reads.
extends SceneTree

const BACKDROP_LAYER: int = 1
const GRASS_LAYER: int = 2
const INSTANCE_FLOATS: int = 16
const LOD_SEGMENTS: Array = [5, 3, 1]
const THINNING_REACH: float = 1.125
const METHODS: Array = ["godot", "godot-thinned"]

var _folder: String = OS.get_environment("SWARD_BENCH_FOLDER")
var _scene: Dictionary
var _viewport: Viewport = Viewport.new()
var _camera: Camera = Camera.new()
var _material: ShaderMaterial = ShaderMaterial.new()
var _lods: Array = []
var _chunks: Array = []
var _roots: Array = []  # An AABB for each chunk.


func _idle(_delta: float) -> bool:
	_scene = parse_json(_open("scene.json", File.READ).get_as_text())
	_add_viewport()
	_add_backdrop()
	_add_grass()
	var results: Dictionary = _run()
	var file: File = _open("results.json", File.WRITE)
	file.store_string(to_json(results))
	file.close()
	quit()
	return true


func _open(name: String, mode: int) -> File:
	var file: File = File.new()
	if file.open(_folder.plus_file(name), mode) != OK:
		push_error("cannot open " + name)
	return file


func _vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


func _texture(name: String, flags: int) -> Texture:
	var file: File = _open(name, File.READ)
	var size: Array = _scene[name]
	var image: Image = Image.new()
	var texels: PoolByteArray = file.get_buffer(file.get_len())
	image.create_from_data(size[0], size[1], false, Image.FORMAT_RGBA8, texels)
	var texture: ImageTexture = ImageTexture.new()
	texture.create_from_image(image, flags)
	return texture


func _set_uniforms(uniforms: Dictionary) -> void:
	for name in uniforms:
		if not uniforms[name] is Array:
			_material.set_shader_param(name, uniforms[name])
			continue
		var values: Array = uniforms[name]
		if values.size() == 3:
			_material.set_shader_param(name, _vector(values))
		else:
			_material.set_shader_param(name, Plane(_vector(values), values[3]))


func _mesh(vertices: PoolVector3Array, indices: PoolIntArray) -> Mesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], 0)
	return mesh


func _add_viewport() -> void:
	_viewport.size = Vector2(_scene.backdrop[0], _scene.backdrop[1])
	_viewport.own_world = true
	_viewport.msaa = Viewport.MSAA_4X
	_viewport.hdr = false
	_viewport.usage = Viewport.USAGE_3D_NO_EFFECTS
	_viewport.render_target_v_flip = true
	_viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(_viewport)
	_viewport.add_child(_camera)
	_camera.set_perspective(rad2deg(_scene.fov), _scene.near, 1000.0)
	_camera.make_current()


func _ground_mesh() -> Mesh:
	var side: int = _scene.ground.side
	var spacing: float = _scene.ground.spacing
	var heights: Array = _scene.ground.heights
	var vertices: Array = []
	var indices: Array = []
	for z in side:
		for x in side:
			var i: int = z * side + x
			var place: Vector2 = Vector2(x - 0.5 * side, z - 0.5 * side) * spacing
			vertices.append(Vector3(place.x, heights[i], place.y))
			if x > 0 and z > 0:
				for corner in [i - side - 1, i - side, i, i - side - 1, i, i - 1]:
					indices.append(corner)
	return _mesh(PoolVector3Array(vertices), PoolIntArray(indices))


func _add_backdrop() -> void:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = load("res://backdrop.shader")
	material.set_shader_param("picture", _texture("backdrop", 0))
	material.render_priority = -1  # Before the grass, as for Sward.
	var sky: CubeMesh = CubeMesh.new()
	sky.size = Vector3.ONE * 800.0
	for mesh in [sky, _ground_mesh()]:
		var node: MeshInstance = MeshInstance.new()
		node.mesh = mesh
		node.material_override = material
		node.layers = BACKDROP_LAYER
		_viewport.add_child(node)


func _blade_mesh(segments: int) -> Mesh:
	var vertices: PoolVector3Array = PoolVector3Array([Vector3(0.0, 1.0, segments)])
	for knot in range(1, segments + 1):
		var t: float = 1.0 - float(knot) / segments
		vertices.append(Vector3(t * t - 1.0, t, segments))
		vertices.append(Vector3(1.0 - t * t, t, segments))
	var indices: PoolIntArray = PoolIntArray()
	for first in 2 * segments - 1:
		indices.append_array(PoolIntArray([first, first + 1, first + 2]))
	return _mesh(vertices, indices)


func _add_grass() -> void:
	_material.shader = load("res://blade.shader")
	_material.set_shader_param("gradient", _texture("gradient", Texture.FLAG_FILTER))
	var noise: Texture = _texture("noise", Texture.FLAG_FILTER | Texture.FLAG_REPEAT)
	_material.set_shader_param("noise", noise)
	_set_uniforms(_scene.uniforms)
	for segments in LOD_SEGMENTS:
		_lods.append(_blade_mesh(segments))

	var file: File = _open("blades", File.READ)
	for box in _scene.chunks:
		var floats: PoolRealArray = file.get_var()
		var blades: MultiMesh = MultiMesh.new()
		blades.transform_format = MultiMesh.TRANSFORM_3D
		blades.custom_data_format = MultiMesh.CUSTOM_DATA_FLOAT
		blades.mesh = _lods.back()
		blades.instance_count = floats.size() / INSTANCE_FLOATS
		blades.set_as_bulk_array(floats)
		var roots: AABB = AABB(_vector(box[0]), _vector(box[1]))
		var chunk: MultiMeshInstance = MultiMeshInstance.new()
		chunk.multimesh = blades
		chunk.material_override = _material
		chunk.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
		chunk.layers = GRASS_LAYER
		_viewport.add_child(chunk)
		chunk.set_custom_aabb(roots.grow(_scene.tallest))
		_chunks.append(chunk)
		_roots.append(roots)


# Picks each chunk's LOD and how many of its blades to draw. This is not timed.
func _choose_detail(eye: Vector3, thinned: bool) -> void:
	_material.set_shader_param("thinned", thinned)
	for i in _chunks.size():
		var roots: AABB = _roots[i]
		var outside: Vector3 = (eye - roots.position - 0.5 * roots.size).abs() - 0.5 * roots.size
		var nearest: float = (0.5 * (outside + outside.abs())).length()
		var middle: float = eye.distance_to(roots.position + 0.5 * roots.size)
		var blades: MultiMesh = _chunks[i].multimesh
		var mesh: Mesh = _lods[_scene.lod_ends.bsearch(middle)]
		if blades.mesh != mesh:
			blades.mesh = mesh
		var share: float = THINNING_REACH * _scene.uniforms.thinning_start / max(nearest, 1.0)
		var kept: float = min(share, 1.0) if thinned else 1.0
		blades.visible_instance_count = int(ceil(kept * blades.instance_count))
		_chunks[i].visible = nearest < _scene.uniforms.radius


# Reading the picture back is the only way that a script has to wait for the frame.
func _draw(layers: int) -> Dictionary:
	_camera.cull_mask = layers
	var start: int = OS.get_ticks_usec()
	VisualServer.force_draw(false)
	var picture: Image = _viewport.get_texture().get_data()
	return {"picture": picture, "milliseconds": (OS.get_ticks_usec() - start) / 1000.0}


func _move_to(frame: Dictionary) -> Vector3:
	var eye: Vector3 = _vector(frame.uniforms.eye)
	_set_uniforms(frame.uniforms)
	_camera.look_at_from_position(eye, _vector(frame.target), Vector3.UP)
	_camera.force_update_transform()
	return eye


func _describe(method: String, picture: Image) -> Dictionary:
	picture.convert(Image.FORMAT_RGB8)
	var file: File = _open(method + ".rgb", File.WRITE)
	file.store_buffer(picture.get_data())
	file.close()
	var plants: int = 0
	var scenario: RID = _camera.get_world().scenario
	for id in VisualServer.instances_cull_convex(_camera.get_frustum(), scenario):
		var chunk: MultiMeshInstance = instance_from_id(id) as MultiMeshInstance
		if chunk and chunk.visible:
			plants += chunk.multimesh.visible_instance_count
	var bytes: int = 0
	for chunk in _chunks:
		bytes += chunk.multimesh.instance_count * INSTANCE_FLOATS * 4
	return {"plants": plants, "gpu_bytes": bytes, "milliseconds": []}


func _run() -> Dictionary:
	# The first frame compiles the shaders and uploads the blades.
	_choose_detail(_move_to(_scene.frames[0]), true)
	_draw(BACKDROP_LAYER | GRASS_LAYER)

	var results: Dictionary = {}
	for frame in _scene.frames:
		var eye: Vector3 = _move_to(frame)
		for method in METHODS:
			_choose_detail(eye, method == "godot-thinned")
			VisualServer.instances_cull_aabb(AABB(), _camera.get_world().scenario)  # Applies that.
			var bare: Dictionary = _draw(BACKDROP_LAYER)
			var whole: Dictionary = _draw(BACKDROP_LAYER | GRASS_LAYER)
			if not results.has(method):
				results[method] = _describe(method, whole.picture)
			results[method].milliseconds.append(whole.milliseconds - bare.milliseconds)
	return results
