// Follows hooked.frag and the host's own source.
void main()
{
    sward_find_fields();
    vec4 fields[6] = sward_output_0;
    sward_write(sward_fragment(fields[0].xyz, fields[1].xyz, fields[2].xyz, fields[0].w,
                               fields[1].w, fields[2].w, fields[3].xyz, fields[4].xyz, fields[4].w,
                               fields[5].xy, sward_output_6.x & 0xffu, sward_output_6));
}
