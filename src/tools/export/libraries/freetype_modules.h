// The parts of FreeType that read TrueType outlines, and draw them. A game with fonts of its own
// adds those for OpenType's as it starts.
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
