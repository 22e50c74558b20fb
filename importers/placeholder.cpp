namespace trichord {}
