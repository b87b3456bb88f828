//! Runs a compute shader on a Vulkan driver, so that tests can check the numbers that it gives.
//!
//! This is the only `unsafe` code of the project, and no part of the product. Each block keeps Vulkan's rules
//! in the same way: it passes only handles that it made from this device, waits until the device is idle,
//! and then destroys them. A failure panics, and leaks what was made.

use std::ffi::CString;

use ash::vk;

/// A Vulkan 1.2 device, with every feature that it has. A software driver is preferred, as it is the same everywhere.
pub struct Device {
    /// Keeps the Vulkan library loaded.
    _entry: ash::Entry,
    instance: ash::Instance,
    device: ash::Device,
    queue_family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
}

struct Buffer {
    handle: vk::Buffer,
    memory: vk::DeviceMemory,
    mapped: *mut u32,
}

impl Device {
    pub fn open() -> Device {
        // SAFETY: as the crate's documentation says. The system's Vulkan loader is trusted.
        unsafe {
            let entry = ash::Entry::load().expect("no Vulkan loader; install libvulkan1");
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = entry.create_instance(&info, None).expect("no Vulkan driver; install mesa-vulkan-drivers");
            let is_hardware =
                |&each: &_| instance.get_physical_device_properties(each).device_type != vk::PhysicalDeviceType::CPU;
            let all = instance.enumerate_physical_devices().unwrap();
            let physical = all.into_iter().min_by_key(is_hardware).expect("no Vulkan device");

            let families = instance.get_physical_device_queue_family_properties(physical);
            let computes = |family: &vk::QueueFamilyProperties| family.queue_flags.contains(vk::QueueFlags::COMPUTE);
            let queue_family = families.iter().position(computes).expect("no compute queue") as u32;
            let queues =
                [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];

            let mut of_1_1 = vk::PhysicalDeviceVulkan11Features::default();
            let mut of_1_2 = vk::PhysicalDeviceVulkan12Features::default();
            let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut of_1_1).push_next(&mut of_1_2);
            instance.get_physical_device_features2(physical, &mut features);
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
            let device = instance.create_device(physical, &info, None).unwrap();
            let memory = instance.get_physical_device_memory_properties(physical);
            Device { _entry: entry, instance, device, queue_family, memory }
        }
    }

    /// Runs `groups` workgroups of an entry point, and gives what the buffers then hold. They are the storage
    /// buffers of set 0, by binding, and none may be empty. `binary` must have passed the validator.
    pub fn run(&mut self, binary: &[u32], entry_point: &str, groups: u32, contents: &[Vec<u32>]) -> Vec<Vec<u32>> {
        self.run_pushing(binary, entry_point, groups, contents, &[])
    }

    /// The same, with the words of a block of push constants, of which every device takes 32.
    pub fn run_pushing(
        &mut self,
        binary: &[u32],
        entry_point: &str,
        groups: u32,
        contents: &[Vec<u32>],
        pushed: &[u32],
    ) -> Vec<Vec<u32>> {
        assert!(pushed.len() <= 32, "too many push constants");
        let pushed: Vec<u8> = pushed.iter().flat_map(|word| word.to_ne_bytes()).collect();
        let ranges = [vk::PushConstantRange { stage_flags: vk::ShaderStageFlags::COMPUTE, offset: 0, size: 128 }];
        let (device, count, kind) = (&self.device, contents.len() as u32, vk::DescriptorType::STORAGE_BUFFER);
        let buffers: Vec<Buffer> = contents.iter().map(|words| self.buffer(words)).collect();
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_type(kind).descriptor_count(1);
        let bindings: Vec<_> =
            (0..count).map(|n| binding.binding(n).stage_flags(vk::ShaderStageFlags::COMPUTE)).collect();
        let name = CString::new(entry_point).unwrap();
        // SAFETY: as the crate's documentation says. Each buffer is mapped, and as long as its first contents.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let set_layouts = [device.create_descriptor_set_layout(&info, None).unwrap()];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
            let layout = device.create_pipeline_layout(&info, None).unwrap();
            let shader =
                device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(binary), None).unwrap();
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE);
            let info = vk::ComputePipelineCreateInfo::default().stage(stage.module(shader).name(&name)).layout(layout);
            let pipeline = device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None).unwrap()[0];

            let sizes = [vk::DescriptorPoolSize { ty: kind, descriptor_count: count }];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = device.create_descriptor_pool(&info, None).unwrap();
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts);
            let sets = device.allocate_descriptor_sets(&info).unwrap();
            for (binding, buffer) in (0..).zip(&buffers) {
                let whole = [vk::DescriptorBufferInfo { buffer: buffer.handle, offset: 0, range: vk::WHOLE_SIZE }];
                let write = vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(binding);
                device.update_descriptor_sets(&[write.descriptor_type(kind).buffer_info(&whole)], &[]);
            }

            self.submit(|commands| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, layout, 0, &sets, &[]);
                if !pushed.is_empty() {
                    device.cmd_push_constants(commands, layout, vk::ShaderStageFlags::COMPUTE, 0, &pushed);
                }
                device.cmd_dispatch(commands, groups, 1, 1);
            });

            device.destroy_descriptor_pool(pool, None);
            device.destroy_pipeline(pipeline, None);
            device.destroy_shader_module(shader, None);
            device.destroy_pipeline_layout(layout, None);
            device.destroy_descriptor_set_layout(set_layouts[0], None);
            let take = |(buffer, before): (Buffer, &Vec<u32>)| {
                let words = std::slice::from_raw_parts(buffer.mapped, before.len()).to_vec();
                device.destroy_buffer(buffer.handle, None);
                device.free_memory(buffer.memory, None);
                words
            };
            buffers.into_iter().zip(contents).map(take).collect()
        }
    }

    fn buffer(&self, words: &[u32]) -> Buffer {
        assert!(!words.is_empty(), "Vulkan has no empty buffers");
        let info = vk::BufferCreateInfo::default().size(size_of_val(words) as u64);
        let shared = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: as the crate's documentation says. The mapping is aligned, and no shorter than `words`.
        unsafe {
            let handle = self.device.create_buffer(&info.usage(vk::BufferUsageFlags::STORAGE_BUFFER), None).unwrap();
            let needs = self.device.get_buffer_memory_requirements(handle);
            let fits = |&index: &u32| {
                needs.memory_type_bits >> index & 1 == 1
                    && self.memory.memory_types[index as usize].property_flags.contains(shared)
            };
            let index = (0..self.memory.memory_type_count).find(fits).expect("every device shares some memory");
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
            let memory = self.device.allocate_memory(&info, None).unwrap();
            self.device.bind_buffer_memory(handle, memory, 0).unwrap();
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty()).unwrap();
            mapped.cast::<u32>().copy_from_nonoverlapping(words.as_ptr(), words.len());
            Buffer { handle, memory, mapped: mapped.cast() }
        }
    }

    /// Runs the commands that `record` gives, and waits until the host can see what they wrote.
    fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) {
        let device = &self.device;
        // SAFETY: as the crate's documentation says. `run` borrows the device mutably, so the queue has no other user.
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family);
            let pool = device.create_command_pool(&info, None).unwrap();
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info).unwrap()[0];
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default()).unwrap();
            record(commands);
            let written = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::SHADER_WRITE);
            let barriers = [written.dst_access_mask(vk::AccessFlags::HOST_READ)];
            let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
            device.cmd_pipeline_barrier(commands, from, to, vk::DependencyFlags::empty(), &barriers, &[], &[]);
            device.end_command_buffer(commands).unwrap();

            let (queue, batch) = (device.get_device_queue(self.queue_family, 0), [commands]);
            device
                .queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&batch)], vk::Fence::null())
                .unwrap();
            device.queue_wait_idle(queue).unwrap();
            device.destroy_command_pool(pool, None);
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: nothing runs on the device between calls of `run`.
        unsafe {
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}
